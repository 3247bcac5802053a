"""Joining a project by a link that works once."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from factcheck.accounts import audit
from factcheck.accounts.errors import Conflict
from factcheck.accounts.models import Invitation, Membership, Project, Role, User
from factcheck.accounts.secrets import digest, new_secret

LIFETIME = timedelta(days=14)


def open_invitations() -> QuerySet[Invitation]:
    """An invitation lapses with its sender's authority."""
    return Invitation.objects.filter(
        closed_at=None,
        expires_at__gt=timezone.now(),
        created_by__is_active=True,
        created_by__memberships__project=F("project"),
        created_by__memberships__role=Role.ADMIN,
    )


@transaction.atomic
def invite(*, project: Project, invitee: str, roles: Collection[str], by: User) -> str:
    """Return the secret for the link. It cannot be shown again."""
    secret = new_secret()
    project.invitations.create(
        invitee=invitee,
        roles=sorted(set(roles)),
        digest=digest(secret),
        created_by=by,
        expires_at=timezone.now() + LIFETIME,
    )
    audit.record("invited", by=by, project=project, detail=f"{invitee}: {', '.join(sorted(roles))}")
    return secret


def find(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest(secret)).select_related("project").first()


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    """A new user is saved only if the invitation is still good."""
    _close(invitation)
    if user.pk is None:
        user.save()
    for role in invitation.roles:
        Membership.objects.get_or_create(project=invitation.project, user=user, role=role)
    audit.record("joined", by=user, project=invitation.project, detail=f"invited as {invitation.invitee}")


@transaction.atomic
def revoke(*, invitation: Invitation, by: User) -> None:
    _close(invitation)
    audit.record("revoked an invitation", by=by, project=invitation.project, detail=invitation.invitee)


def _close(invitation: Invitation) -> None:
    if not Invitation.objects.filter(pk=invitation.pk, closed_at=None).update(closed_at=timezone.now()):
        raise Conflict("This invitation has already been used or revoked.")
