from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from correction.exports import export_corrections
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role


def jsonl_file(lines: Iterator[bytes], name: str) -> StreamingHttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.jsonl")}
    return StreamingHttpResponse(lines, content_type="application/jsonl", headers=headers)


def corrections_file(seat: Seat, *, only_reviewed: bool) -> StreamingHttpResponse:
    lines = export_corrections(seat.project, only_reviewed=only_reviewed, by=seat.user)
    return jsonl_file(lines, f"{seat.project.slug}-corrections")


@member(Role.REVIEWER)
@require_GET
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return corrections_file(seat, only_reviewed=request.GET.get("reviewed") == "true")
