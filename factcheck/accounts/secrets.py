"""Secrets that are shown once and stored only as a digest."""

from hashlib import sha256
from secrets import token_urlsafe


def new_secret() -> str:
    return token_urlsafe(32)


def digest(secret: str) -> str:
    """A fast hash is enough: nobody can guess 256 random bits."""
    return sha256(secret.encode()).hexdigest()
