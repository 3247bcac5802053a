from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from factcheck.accounts import tokens
from factcheck.accounts.models import User


class BearerToken(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        user = tokens.owner_of(key)
        if user is None:
            raise AuthenticationFailed("The token is wrong, or has been revoked.")
        return user, None
