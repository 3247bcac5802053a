"""What the pipeline's questions look like."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_safe

from annotation.questions import analysis
from annotation.questions.exports import export_questions
from correction.views.export import streamed_file
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role


@member(Role.ADMIN)
@require_safe
def analysis_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    groups = analysis.by_outcome(seat.project)
    context = {
        "counts": {name: len(rows) for name, rows in groups.items()},
        "sections": analysis.charts(groups),
        "newest": analysis.NEWEST,
    }
    return render(request, "annotation/analysis.html", context)


def questions_file(seat: Seat) -> StreamingHttpResponse:
    return streamed_file(export_questions(seat.project, by=seat.user), f"{seat.project.slug}-questions.jsonl")


@member(Role.ADMIN)
@require_GET
def export(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return questions_file(seat)
