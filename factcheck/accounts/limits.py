"""How much one person, or one address that has not signed in, may ask of the desk."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.throttling import UserRateThrottle


class RateLimit(UserRateThrottle):
    """For the API and for forms alike."""

    def get_rate(self) -> str:
        return f"{settings.REQUESTS_PER_MINUTE}/minute"

    def get_ident(self, request: Any) -> str:
        return str(request.META["REMOTE_ADDR"])  # the server has already read the trusted proxy's headers


def locked_out(request: HttpRequest, *details: Any) -> HttpResponse:
    reason = "Too many wrong passwords. Try again in 15 minutes."
    return render(request, "refused.html", {"reason": reason}, status=429)
