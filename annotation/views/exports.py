"""Previewing, downloading and keeping datasets."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation.datasets import snapshots
from annotation.datasets.exports import Export
from annotation.datasets.options import Options
from annotation.forms.admin import ExportForm
from annotation.models import Snapshot
from correction.views.export import streamed_file
from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role


def dataset_file(seat: Seat, options: Options) -> StreamingHttpResponse:
    export = Export(seat.project, options, by=seat.user)
    return streamed_file(iter(export), export.file_name)


def find_snapshot(seat: Seat, snapshot_id: int) -> Snapshot:
    return get_object_or_404(seat.project.snapshots.all(), pk=snapshot_id)


def snapshot_file(seat: Seat, snapshot_id: int) -> StreamingHttpResponse:
    kept = find_snapshot(seat, snapshot_id)
    response = streamed_file(snapshots.content(kept, by=seat.user), snapshots.file_name(kept))
    response["Content-Length"] = kept.size
    return response


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def page(request: HttpRequest, seat: Seat) -> HttpResponse | StreamingHttpResponse:
    """The options are in the address, so that an export can be bookmarked. Only a snapshot is posted."""
    form = ExportForm(request.GET or {"format": "fcheck", "shares": "80, 10, 10", "seed": 0}, seat.project)
    if form.is_valid() and "download" in request.GET:
        return dataset_file(seat, form.options)
    if form.is_valid() and request.method == "POST":
        try:
            kept, is_new = snapshots.take(
                seat.project, request.POST.get("name", "").strip(), form.options, by=seat.user
            )
            messages.success(request, f"The snapshot {kept} is saved." if is_new else f"{kept} was already saved.")
            return redirect(request.get_full_path())
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    preview = None if form.errors else Export(seat.project, form.options, by=seat.user).preview()
    context = {
        "form": form,
        "summary": preview and preview.summary,
        "rows": preview and [json.dumps(row, ensure_ascii=False, default=str) for row in preview.rows],
        "snapshots": seat.project.snapshots.order_by("-id"),
        "has_waves": seat.project.waves.exists(),
    }
    return render(request, "annotation/exports.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_GET
def download_snapshot(request: HttpRequest, seat: Seat, snapshot_id: int) -> StreamingHttpResponse:
    return snapshot_file(seat, snapshot_id)


@member(Role.ADMIN)
@require_POST
def remove_snapshot(request: HttpRequest, seat: Seat, snapshot_id: int) -> HttpResponse:
    snapshots.remove(find_snapshot(seat, snapshot_id), by=seat.user)
    return redirect("exports", seat.project.slug)
