from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from factcheck.accounts.access import Seat, is_htmx, member, public
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.jobs import control, presence, statistics
from factcheck.jobs.background import DATABASE_AWAY
from factcheck.operations.metrics import registry


@public
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """The site is well if it can reach its database. Without workers it still takes and keeps claims."""
    try:
        return JsonResponse({"status": "ok", "workers": sum(bool(worker.queues) for worker in presence.alive())})
    except DATABASE_AWAY:
        connection.close()
        return JsonResponse({"status": "the database is not answering"}, status=503)


@public
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """For whoever holds the metrics token. With no token set, for nobody."""
    offered = request.headers.get("Authorization", "")
    if not settings.METRICS_TOKEN or not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(
            "Send the metrics token.\n", "text/plain", status=401, headers={"WWW-Authenticate": "Bearer"}
        )
    return HttpResponse(generate_latest(registry), CONTENT_TYPE_LATEST)


@member(Role.ADMIN)
@require_safe
def operations(request: HttpRequest, seat: Seat) -> HttpResponse:
    workers = list(presence.alive())
    queues = statistics.by_queue(seat.project.jobs.all())
    context = {
        "workers": workers,
        "queues": queues,
        "hold_ups": {reason for row in queues if row.waiting and (reason := presence.hold_up(row.queue))},
        "needs_sweeper": settings.CELERY_BROKER_URL and all(worker.queues for worker in workers),
        "open": control.next_up(seat, 10),
        "page": page_of(control.stopped(seat).select_related("claim"), request),
    }
    return render(request, "operations/work.html" if is_htmx(request) else "operations/page.html", context)


@member(Role.ADMIN)
@require_POST
def retry(request: HttpRequest, seat: Seat, job_id: int | None = None) -> HttpResponse:
    messages.success(request, f"Jobs queued again: {control.retry(seat, job_id):,}.")
    return redirect("operations", seat.project.slug)


@member(Role.ADMIN)
@require_POST
def cancel(request: HttpRequest, seat: Seat, job_id: int | None = None) -> HttpResponse:
    messages.success(request, f"Jobs cancelled: {control.cancel(seat, job_id):,}. They can be retried below.")
    return redirect("operations", seat.project.slug)
