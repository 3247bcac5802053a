from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from mozilla_django_oidc import views

from factcheck.accounts import sso
from factcheck.accounts.access import public, signed_in
from factcheck.accounts.models import User


class Start(views.OIDCAuthenticationRequestView):  # type: ignore[misc]
    get_settings = staticmethod(sso.setting)


class Callback(views.OIDCAuthenticationCallbackView):  # type: ignore[misc]
    def login_failure(self) -> HttpResponse:
        messages.error(self.request, "Single sign-on did not let you in. New people need an invitation link.")
        return redirect("sign-in")


def _require_provider() -> None:
    if not settings.OIDC_ISSUER:
        raise Http404("Single sign-on is not set up.")


@public
def start(request: HttpRequest) -> HttpResponse:
    _require_provider()
    return Start.as_view()(request)  # type: ignore[no-any-return]


@public
def callback(request: HttpRequest) -> HttpResponse:
    _require_provider()
    return Callback.as_view()(request)  # type: ignore[no-any-return]


@signed_in
@require_POST
def connect(request: HttpRequest, user: User) -> HttpResponse:
    """A script follows the redirect, because the content security policy keeps forms on this site."""
    _require_provider()
    request.session[sso.CONNECTING] = True
    return HttpResponseClientRedirect(f"{reverse('sso')}?next={reverse('account')}")
