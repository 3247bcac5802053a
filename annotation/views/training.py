"""A project's own models: retraining them, their versions, and which one runs."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST, require_safe

from annotation import reports
from annotation.charts import Chart
from annotation.forms.admin import QuestionRulesForm
from annotation.labelling import rules
from annotation.models import Retraining, Rules
from annotation.questions import retraining
from annotation.training import attempts, lessons
from correction import versions
from correction.models import ModelVersion, Trainable
from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.accounts.forms import LanguageForm
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.formats.problems import BadFile, BadRow
from factcheck.jobs import presence
from factcheck.nlp.config import Config

FEATURES_CHARTED = 15


def find_version(seat: Seat, model: str, number: int) -> ModelVersion:
    return get_object_or_404(versions.of(seat.project.pk, model), number=number)


def start(seat: Seat, model: str, file: Any = None) -> Retraining:
    rows = lessons.uploaded(file, attempts.MOST_ROWS, "train on a part of it") if file else None
    return attempts.request(seat.project, model, by=seat.user, rows=rows)


@member(Role.ADMIN)
def model_page(request: HttpRequest, seat: Seat, model: str) -> HttpResponse:
    """Beside the classifier stand the rules for labelling questions; beside the others, the project's language."""
    project, posted = seat.project, request.POST if request.method == "POST" else None
    is_classifier = model == Trainable.CLASSIFIER
    form = (
        QuestionRulesForm(posted, instance=Rules.of(project.pk))
        if is_classifier
        else LanguageForm(posted, initial={"language": project.language})
    )
    if form.is_valid():
        if is_classifier:
            rules.change(seat, **form.cleaned_data)
        else:
            versions.set_language(project, by=seat.user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("model", project.slug, model)
    attempt = project.retrainings.filter(model=model).defer("given").select_related("job").order_by("id").last()
    context = {
        "model": Trainable(model),
        "form": form,
        "live": versions.live(project.pk, model),
        "page": page_of(versions.of(project.pk, model).order_by("-number"), request),
        "attempt": attempt,
        "hold_up": attempt and attempt.job.is_open and presence.hold_up(attempt.job.queue),
        "new_labels": retraining.new_labels(project).count() if is_classifier else None,
        "default_reads_language": project.language in Config.from_environment().languages,
    }
    return render(request, "annotation/model.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def retrain(request: HttpRequest, seat: Seat, model: str) -> HttpResponse:
    try:
        start(seat, model, request.FILES.get("file"))
    except (Refusal, BadFile, BadRow) as error:
        messages.error(request, as_sentence(error))
    return redirect("model", seat.project.slug, model)


@member(Role.ADMIN)
@require_POST
def make_live(request: HttpRequest, seat: Seat, model: str, version: int = 0) -> HttpResponse:
    chosen = find_version(seat, model, version) if version else None
    attempts.make_live(seat.project, model, chosen, by=seat.user)
    messages.success(request, f"New checks use {chosen or f'the default {model}'}.")
    return redirect("model", seat.project.slug, model)


@member(Role.ADMIN)
@require_safe
def version_page(request: HttpRequest, seat: Seat, model: str, version: int) -> HttpResponse:
    found, chart = find_version(seat, model, version), None
    if model == Trainable.CLASSIFIER:
        ranked = sorted(found.report["importances"].items(), key=lambda entry: -entry[1])[:FEATURES_CHARTED]
        names, shares = [name.replace("_", " ") for name, _ in ranked], [round(100 * share, 1) for _, share in ranked]
        chart = Chart("The features that count most", "% of importance", names, {"Importance": shares}, "sideways")
    context = {"model": Trainable(model), "version": found, "tables": reports.of_version(model, found.report)}
    return render(request, "annotation/version.html", context | {"chart": chart})


def snapshot_file(seat: Seat, model: str, version: int) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{seat.project.slug}-{model}-{version}.jsonl.gz")
    }
    return HttpResponse(bytes(find_version(seat, model, version).snapshot), "application/gzip", headers=headers)


@member(Role.ADMIN)
@require_GET
def snapshot(request: HttpRequest, seat: Seat, model: str, version: int) -> HttpResponse:
    return snapshot_file(seat, model, version)
