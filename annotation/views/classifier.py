"""The question classifier's versions, and what its questions look like."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST, require_safe

from annotation import reports
from annotation.charts import Chart
from annotation.forms.admin import QuestionRulesForm
from annotation.labelling import rules
from annotation.models import Rules
from annotation.questions import analysis, retraining
from annotation.questions.exports import export_questions
from correction import versions
from correction.models import ModelVersion
from correction.versions import QUESTIONS
from correction.views.export import streamed_file
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.jobs import presence

FEATURES_CHARTED = 15


def find_version(seat: Seat, number: int) -> ModelVersion:
    return get_object_or_404(versions.of(seat.project.pk, QUESTIONS), number=number)


@member(Role.ADMIN)
def classifier(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = QuestionRulesForm(request.POST if request.method == "POST" else None, instance=Rules.of(seat.project.pk))
    if form.is_valid():
        rules.change(seat, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("classifier", seat.project.slug)
    attempt = seat.project.retrainings.select_related("job").order_by("id").last()
    context = {
        "form": form,
        "live": versions.live(seat.project.pk, QUESTIONS),
        "page": page_of(versions.of(seat.project.pk, QUESTIONS).order_by("-number"), request),
        "attempt": attempt,
        "hold_up": attempt and attempt.job.is_open and presence.hold_up(attempt.job.queue),
        "new_labels": retraining.new_labels(seat.project).count(),
    }
    return render(request, "annotation/classifier.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def retrain(request: HttpRequest, seat: Seat) -> HttpResponse:
    retraining.request(seat.project, by=seat.user)
    return redirect("classifier", seat.project.slug)


@member(Role.ADMIN)
@require_POST
def make_live(request: HttpRequest, seat: Seat, version: int = 0) -> HttpResponse:
    chosen = find_version(seat, version) if version else None
    retraining.make_live(seat.project, chosen, by=seat.user)
    messages.success(request, f"New checks use {chosen or 'the default classifier'}.")
    return redirect("classifier", seat.project.slug)


@member(Role.ADMIN)
@require_safe
def version_page(request: HttpRequest, seat: Seat, version: int) -> HttpResponse:
    found = find_version(seat, version)
    ranked = sorted(found.report["importances"].items(), key=lambda entry: -entry[1])[:FEATURES_CHARTED]
    names, shares = [name.replace("_", " ") for name, _ in ranked], [round(100 * share, 1) for _, share in ranked]
    chart = Chart("The features that count most", "% of importance", names, {"Importance": shares}, "sideways")
    context = {"version": found, "tables": reports.of_version(found.report), "chart": chart}
    return render(request, "annotation/version.html", context)


def snapshot_file(seat: Seat, version: int) -> HttpResponse:
    name = f"{seat.project.slug}-questions-{version}.jsonl.gz"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(bytes(find_version(seat, version).snapshot), "application/gzip", headers=headers)


@member(Role.ADMIN)
@require_GET
def snapshot(request: HttpRequest, seat: Seat, version: int) -> HttpResponse:
    return snapshot_file(seat, version)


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
