"""API tokens. A token acts as its owner, with whatever roles they hold at the time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from factcheck.accounts import audit
from factcheck.accounts.models import Token, User
from factcheck.accounts.secrets import digest, new_secret

PREFIX = "fcd_"  # so that secret scanners and people can tell what it is
USE_PRECISION = timedelta(minutes=5)


@transaction.atomic
def issue(user: User, name: str, *, by: User | None) -> str:
    """Return the secret. It cannot be shown again."""
    secret = PREFIX + new_secret()
    user.tokens.create(name=name, digest=digest(secret))
    audit.record("created an API token", by=by, project=None, detail=f"{user.username}: {name}")
    return secret


def live(user: User) -> QuerySet[Token]:
    return user.tokens.filter(revoked_at=None).order_by("id")


@transaction.atomic
def revoke(token: Token, *, by: User) -> None:
    Token.objects.filter(pk=token.pk).update(revoked_at=timezone.now())
    audit.record("revoked an API token", by=by, project=None, detail=f"{token.user.username}: {token.name}")


def matching(secret: str) -> QuerySet[Token]:
    return Token.objects.filter(digest=digest(secret), revoked_at=None, user__is_active=True)


def owner_of(secret: str) -> User | None:
    found = matching(secret)
    token = found.select_related("user").first()
    if token and (token.used_at is None or token.used_at < timezone.now() - USE_PRECISION):
        found.update(used_at=timezone.now())
    return token.user if token else None
