from django.conf import settings
from django.http import HttpRequest


def sign_in_options(request: HttpRequest) -> dict[str, bool]:
    return {"has_sso": bool(settings.OIDC_ISSUER)}
