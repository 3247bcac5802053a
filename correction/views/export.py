from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET

from correction.exports import export_corrections
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role


def corrections_file(seat: Seat, *, only_reviewed: bool) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export_corrections(seat.project, only_reviewed=only_reviewed, by=seat.user),
        content_type="application/jsonl",
        headers={"Content-Disposition": content_disposition_header(True, f"{seat.project.slug}-corrections.jsonl")},
    )


@member(Role.REVIEWER)
@require_GET
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return corrections_file(seat, only_reviewed=request.GET.get("reviewed") == "true")
