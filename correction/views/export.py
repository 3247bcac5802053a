from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from correction.exports import export_corrections
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role


def streamed_file(chunks: Iterator[bytes], name: str) -> StreamingHttpResponse:
    """JSONL or a zip archive, by its name."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(chunks, content_type=f"application/{name.rpartition('.')[2]}", headers=headers)


def corrections_file(seat: Seat, *, only_reviewed: bool) -> StreamingHttpResponse:
    lines = export_corrections(seat.project, only_reviewed=only_reviewed, by=seat.user)
    return streamed_file(lines, f"{seat.project.slug}-corrections.jsonl")


@member(Role.REVIEWER)
@require_GET
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return corrections_file(seat, only_reviewed=request.GET.get("reviewed") == "true")
