"""Joining a project by a link, which works for one person or for a class."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from factcheck.accounts import audit
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Invitation, Membership, Project, Role, User
from factcheck.accounts.secrets import digest, new_secret

LIFETIME = timedelta(days=14)
MOST_PLACES = 1_000


def open_invitations() -> QuerySet[Invitation]:
    """An invitation lapses with its sender's authority."""
    return Invitation.objects.filter(
        places__gt=0,
        expires_at__gt=timezone.now(),
        created_by__is_active=True,
        created_by__memberships__project=F("project"),
        created_by__memberships__role=Role.ADMIN,
    )


@transaction.atomic
def invite(*, project: Project, invitee: str, roles: Collection[str], by: User, places: int = 1) -> str:
    """Return the secret for the link. It cannot be shown again."""
    if places > 1 and Role.ADMIN in roles:
        raise Refusal("A link that several people share cannot make admins.")
    secret = new_secret()
    project.invitations.create(
        invitee=invitee,
        roles=sorted(set(roles)),
        digest=digest(secret),
        places=places,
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
    if user.pk is None:
        user.save()
    if set(invitation.roles) <= set(user.memberships.filter(project=invitation.project).values_list("role", flat=True)):
        return  # someone who opens the class's link again takes no second place
    _leave(invitation, F("places") - 1)
    for role in invitation.roles:
        Membership.objects.get_or_create(project=invitation.project, user=user, role=role)
    audit.record("joined", by=user, project=invitation.project, detail=f"invited as {invitation.invitee}")


@transaction.atomic
def revoke(*, invitation: Invitation, by: User) -> None:
    _leave(invitation, 0)
    audit.record("revoked an invitation", by=by, project=invitation.project, detail=invitation.invitee)


def _leave(invitation: Invitation, places: object) -> None:
    if not Invitation.objects.filter(pk=invitation.pk, places__gt=0).update(places=places):
        raise Conflict("This invitation has already been used or revoked.")
