"""One shape for every error: {"error": {"code", "message", "fields"}}."""

import logging
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from rest_framework import exceptions
from rest_framework.response import Response

from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.formats.limits import MB
from factcheck.formats.problems import BadFile, BadRow
from factcheck.jobs.background import DATABASE_AWAY

CODES = {
    400: "invalid",
    401: "not_authenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    406: "not_acceptable",
    409: "conflict",
    413: "too_large",
    415: "unsupported_media_type",
    429: "throttled",
    500: "server_error",
    503: "unavailable",
}
logger = logging.getLogger(__name__)


def body(status: int, message: str, fields: dict[str, str] | None = None) -> dict[str, Any]:
    return {"error": {"code": CODES[status], "message": message, "fields": fields or {}}}


def respond(error: Exception, context: dict[str, Any]) -> Response:
    from rest_framework.views import exception_handler  # importing it reads the settings that name this module

    if isinstance(error, exceptions.ValidationError):
        fields = dict(_flattened(error.detail))
        return Response(body(400, " ".join(f"{name}: {text}" for name, text in fields.items()), fields), 400)
    if response := exception_handler(error, context):
        response.data = body(response.status_code, str(response.data["detail"]))
        return response
    if isinstance(error, Refusal | BadRow | BadFile):
        status, message = 409 if getattr(error, "status", None) == 409 else 400, as_sentence(error)
    elif isinstance(error, RequestDataTooBig):
        status, message = 413, f"A JSON body is limited to {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // MB} MB."
    elif isinstance(error, SuspiciousOperation | RecursionError):
        status, message = 400, "The request is malformed."
    elif isinstance(error, DATABASE_AWAY):
        logger.warning("The database is not answering: %s", error)
        status, message = 503, "The database is not answering. Try again."
    else:
        logger.exception("The API failed.", exc_info=error)
        status, message = 500, "The server met an error, and has logged it."
    return Response(body(status, message), status)


def _flattened(detail: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flattened(inner, path if name == "non_field_errors" else f"{path}.{name}".lstrip("."))
    elif isinstance(detail, list):
        for inner in detail:
            yield from _flattened(inner, path)
    else:
        yield path or "body", str(detail)
