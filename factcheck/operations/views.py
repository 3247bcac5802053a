from django.db import connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from factcheck.accounts.access import public
from factcheck.jobs import presence
from factcheck.jobs.background import DATABASE_AWAY


@public
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """The site is well if it can reach its database. Without workers it still takes and keeps claims."""
    try:
        return JsonResponse({"status": "ok", "workers": presence.alive().count()})
    except DATABASE_AWAY:
        connection.close()
        return JsonResponse({"status": "the database is not answering"}, status=503)
