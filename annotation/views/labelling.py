"""An annotator's pages. Every action answers with the next item."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.labelling import assignment
from annotation.questions.labelling import Fault
from annotation.tasks import Work, work_named
from correction.views.actions import valid
from factcheck.accounts.access import Seat, View, is_htmx, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role


@member(Role.ANNOTATOR)
@require_safe
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect("task", seat.project.slug, "questions")


@member(Role.ANNOTATOR)
@require_safe
def task_page(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    return _render(request, seat, work_named(task))


def _render(request: HttpRequest, seat: Seat, work: Work, refusal: Refusal | None = None) -> HttpResponse:
    held = work.next_for(seat)
    last = assignment.labels_by(seat, work.task).order_by("-id").first()
    context = {
        "work": work,
        "held": held,
        "subject": held and work.shown(held.item),
        "last": last,
        "last_words": last and work.values.get(last.value),
        "skipped": 0 if held else assignment.skipped(seat, work.task).count(),
        "faults": Fault.choices,
        "refusal": refusal,
        "unsent": request.POST if refusal else {},
    }
    return render(request, f"annotation/tasks/{work.task}.html", context, status=refusal.status if refusal else 200)


def action(act: Callable[..., object]) -> View:
    @member(Role.ANNOTATOR)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, task: str, **arguments: Any) -> HttpResponse:
        work = work_named(task)
        try:
            act(request, seat, work, **arguments)
        except Refusal as refusal:
            return _render(request, seat, work, refusal)
        return _render(request, seat, work) if is_htmx(request) else redirect("task", seat.project.slug, task)

    return view


@action
def answer(request: HttpRequest, seat: Seat, work: Work, item: int) -> None:
    assignment.find(seat, work.task, item)
    work.answer(seat, item, **valid(work.form(request.POST)).cleaned_data)


@action
def skip(request: HttpRequest, seat: Seat, work: Work, item: int) -> None:
    assignment.skip(seat, work.task, item)


@action
def undo(request: HttpRequest, seat: Seat, work: Work, label: int) -> None:
    assignment.undo(seat, work.task, label)


@action
def bring_back(request: HttpRequest, seat: Seat, work: Work) -> None:
    assignment.bring_back_skipped(seat, work.task)
