from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation import evaluation, reports
from annotation.forms.admin import EvaluationForm
from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.accounts.models import Role
from factcheck.formats.problems import BadFile, BadRow
from factcheck.jobs import presence

LISTED = 10


@member(Role.ADMIN)
def page(request: HttpRequest, seat: Seat, evaluation_id: int | None = None) -> HttpResponse:
    """With one evaluation's tables: the one named, or the latest."""
    made = seat.project.evaluations.defer("rows").select_related("job").order_by("-id")
    shown = get_object_or_404(made, pk=evaluation_id) if evaluation_id is not None else made.first()
    form = EvaluationForm(request.POST, request.FILES) if request.method == "POST" else EvaluationForm()
    if form.is_valid():
        try:
            evaluation.request(seat, form.cleaned_data["file"])
            return redirect("evaluation", seat.project.slug)
        except (Refusal, BadFile, BadRow) as error:
            form.add_error(None, as_sentence(error))
    context = {
        "form": form,
        "made": made[:LISTED],
        "shown": shown,
        "hold_up": shown and shown.job.is_open and presence.hold_up(shown.job.queue),
        "tables": reports.of_evaluation(shown.report) if shown and shown.report else [],
        "acceptance": reports.of_acceptance(evaluation.acceptance(seat.project)),
        "limit": evaluation.MOST_CLAIMS,
    }
    return render(request, "annotation/evaluation.html", context, status=422 if form.errors else 200)
