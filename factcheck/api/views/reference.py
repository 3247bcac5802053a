"""The schema and its browsable page. They describe the API and hold no data, so anyone may read them."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from drf_spectacular.views import SpectacularJSONAPIView

from factcheck.accounts.access import public
from factcheck.accounts.middleware import POLICY
from factcheck.api import errors


class OpenApiSchema(SpectacularJSONAPIView):
    access = "public"


@public
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "api/docs.html")
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"  # Swagger UI's icons
    return response


@public
@csrf_exempt
def not_found(request: HttpRequest) -> JsonResponse:
    return JsonResponse(errors.body(404, "There is no such address. The API's addresses end in a slash."), status=404)
