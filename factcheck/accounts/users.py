"""What a site admin can do to an account."""

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from factcheck.accounts import audit, tokens
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import User


@transaction.atomic
def set_standing(user: User, *, is_active: bool, is_site_admin: bool, by: User) -> None:
    """A deactivated person cannot sign in or use a token. Their work stays, under their name."""
    if user == by:
        raise Refusal("Ask another site admin to change your own account.")
    user.is_active, user.is_superuser = is_active, is_site_admin
    user.save(update_fields=["is_active", "is_superuser"])
    standing = ("active" if is_active else "deactivated") + ", site admin" * is_site_admin
    audit.record("changed an account", by=by, project=None, detail=f"{user.username}: {standing}")


@transaction.atomic
def reset_password(user: User, *, by: User) -> str:
    """End every way into the account, and return the path of a link that sets a new password, once."""
    if user == by:
        raise Refusal("Change your own password on your account page.")
    user.set_unusable_password()
    user.sso_subject = None
    user.save(update_fields=["password", "sso_subject"])
    tokens.live(user).update(revoked_at=timezone.now())
    audit.record("reset a password", by=by, project=None, detail=user.username)
    # Whoever holds the link could read the person's projects, so their admins must see this too.
    for project in {membership.project for membership in user.memberships.select_related("project")}:
        audit.record("reset a member's password", by=by, project=project, detail=user.username)
    return reverse(
        "set-password", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )
