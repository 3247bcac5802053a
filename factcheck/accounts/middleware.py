from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from factcheck.accounts.access import View, rule_of
from factcheck.accounts.errors import Refusal
from factcheck.accounts.limits import RateLimit

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


class DenyByDefault(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: View, *arguments: Any) -> HttpResponse | None:
        if rule_of(view) is None:
            raise PermissionDenied("This page states no access rule.")
        # The API counts its own requests, once it knows whose token it has.
        if request.method == "POST" and not hasattr(view, "cls") and not RateLimit().allow_request(request, view):  # type: ignore[arg-type]
            return render(request, "refused.html", {"reason": "Too many requests. Wait a minute."}, status=429)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A refusal that no form caught still gets its reason shown."""
        if isinstance(error, Refusal):
            return render(request, "refused.html", {"reason": error}, status=error.status)
        return None


def protective_headers(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "no-store")  # drafts must not linger in shared caches
        return response

    return middleware
