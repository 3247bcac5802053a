"""Sign-in through an OpenID Connect provider."""

import logging
from functools import cache
from itertools import count
from typing import Any

import requests
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.text import slugify
from jwt import PyJWTError
from mozilla_django_oidc.auth import OIDCAuthenticationBackend
from mozilla_django_oidc.utils import import_from_settings

from factcheck.accounts import audit, invitations
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import User

CONNECTING = "connecting_sso"  # in the session of someone who asked to connect their account
DISCOVERED = {
    "OIDC_OP_AUTHORIZATION_ENDPOINT": "authorization_endpoint",
    "OIDC_OP_TOKEN_ENDPOINT": "token_endpoint",
    "OIDC_OP_USER_ENDPOINT": "userinfo_endpoint",
    "OIDC_OP_JWKS_ENDPOINT": "jwks_uri",
}
logger = logging.getLogger(__name__)


@cache
def discover(issuer: str) -> Any:
    try:
        response = requests.get(f"{issuer.rstrip('/')}/.well-known/openid-configuration", timeout=settings.OIDC_TIMEOUT)
        response.raise_for_status()
        return response.json()
    except requests.RequestException as error:
        logger.error("The OpenID provider is not answering: %s", error)
        raise Refusal("Single sign-on cannot be reached. Try again, or sign in with a password.") from error


def setting(name: str, *default: Any) -> Any:
    return (
        discover(settings.OIDC_ISSUER)[DISCOVERED[name]] if name in DISCOVERED else import_from_settings(name, *default)
    )


class Backend(OIDCAuthenticationBackend):  # type: ignore[misc]
    """Knows people by the provider's subject, never by an email address, which others can often claim."""

    get_settings = staticmethod(setting)

    def __init__(self) -> None:
        """Django makes a backend for every request; the provider is asked only during a sign-in."""
        self.UserModel = User

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if not settings.OIDC_ISSUER or "nonce" not in credentials:
            return None
        super().__init__()
        try:
            return super().authenticate(request, **credentials)
        except (requests.RequestException, PyJWTError) as error:
            logger.warning("A single sign-on failed: %s", error)
            return None

    def get_user(self, user_id: int) -> User | None:
        return User.objects.filter(pk=user_id, is_active=True).first()

    def get_userinfo(self, access_token: str, id_token: str, payload: dict[str, Any]) -> Any:
        """The signed token names the person. The library checks neither who issued it nor whom it is for."""
        audience = payload.get("aud")
        is_for_us = settings.OIDC_RP_CLIENT_ID in (audience if isinstance(audience, list) else [audience])
        if not is_for_us or payload.get("iss") != discover(settings.OIDC_ISSUER)["issuer"]:
            return {}
        return {**super().get_userinfo(access_token, id_token, payload), "sub": f"{payload['iss']} {payload['sub']}"}

    def verify_claims(self, claims: dict[str, Any]) -> bool:
        return "sub" in claims

    def filter_users_by_claims(self, claims: dict[str, Any]) -> QuerySet[User]:
        return User.objects.filter(sso_subject=claims["sub"])

    def create_user(self, claims: dict[str, Any]) -> User | None:
        """A stranger gets in only by connecting the account that they are signed in to, or with an invitation."""
        user = self.request.user
        if user.is_authenticated and self.request.session.pop(CONNECTING, False):
            user.sso_subject = claims["sub"]
            user.save(update_fields=["sso_subject"])
            audit.record("connected single sign-on", by=user, project=None)
            return user  # type: ignore[no-any-return]
        if user.is_authenticated or not _is_invitation(self.request.session.get("oidc_login_next") or ""):
            return None
        stem = (
            slugify(str(claims.get("preferred_username") or claims.get("email") or "").partition("@")[0])[:100]
            or "user"
        )
        names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
        username = next(name for name in names if not User.objects.filter(username__iexact=name))
        return User.objects.create_user(username, name=str(claims.get("name") or "")[:150], sso_subject=claims["sub"])


def _is_invitation(path: str) -> bool:
    try:
        match = resolve(path)
    except Resolver404:
        return False
    return match.url_name == "join" and invitations.find(match.kwargs["secret"]) is not None
