"""An annotator's pages. Every action answers with the next item."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import retarget

from annotation.campaign import citing, upkeep
from annotation.labelling import assignment, statistics, waves
from annotation.labelling.rules import guide
from annotation.models import Item, Label, Rules, Task
from annotation.models.campaign import Mutation
from annotation.models.labelling import STANDS
from annotation.questions.labelling import Fault
from annotation.tasks import WORK, Work, work_named
from correction.views.actions import valid
from factcheck.accounts.access import Seat, View, is_htmx, member
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Role
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue

JUDGING = (Task.OWN, Task.CLAIM)
TYPED = ("wording", "claims", "condition", "why", *Mutation.values)


@member(Role.ANNOTATOR)
@require_safe
def start(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "annotation/start.html", _standing(seat, Rules.of(seat.project.pk)))


@member(Role.ANNOTATOR)
@require_safe
def task_page(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    return _render(request, seat, work_named(task))


def _standing(seat: Seat, rules: Rules) -> dict[str, Any]:
    wave = waves.current(seat.project)
    done = waves.progress(seat, wave)
    return {"wave": wave, "tasks": [(work, done[task], rules.quota(task)) for task, work in WORK.items()]}


def _render(
    request: HttpRequest, seat: Seat, work: Work, refusal: Refusal | None = None, last: Label | None = None
) -> HttpResponse:
    rules = Rules.of(seat.project.pk)
    held, task = work.next_for(seat, rules), Task.CLAIM if work.task in JUDGING else work.task
    is_preparing = not held and statistics.listed(seat.project, task, Item.Hold.PREPARING).exists()
    if not held and not is_preparing:  # the last one may have become ready between the two questions
        held = work.next_for(seat, rules)
    context = {
        **_standing(seat, rules),
        "work": work,
        "guide": guide(rules, work.task),
        "held": held,
        "last": last or assignment.labels_by(seat, work.task).filter(STANDS).defer("details").last(),
        "faults": Fault.choices,
        "mutations": Mutation.choices,
        "refusal": refusal,
        "unsent": [text for name in TYPED if refusal and (text := request.POST.get(name))],
    }
    if held:
        context["subject"] = subject = work.shown(held.item_id, seat.user)
        # After an undo, the answer is there to be mended.
        earlier = assignment.labels_by(seat, work.task).filter(item=held.item_id).last() if held.turn > 1 else None
        context["earlier"] = earlier
        if earlier and work.task in JUDGING:
            citing.tick(subject, earlier.details["evidence"])
    else:
        context["skipped"] = assignment.skipped(seat, work.task).count()
        context["is_preparing"] = is_preparing
        context["hold_up"] = is_preparing and presence.hold_up(Queue.SEARCH)
    return render(request, f"annotation/tasks/{task}.html", context, status=refusal.status if refusal else 200)


def action(act: Callable[..., Label | None]) -> View:
    @member(Role.ANNOTATOR)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, task: str, **arguments: Any) -> HttpResponse:
        work = work_named(task)
        try:
            label = act(request, seat, work, **arguments)
        except Refusal as refusal:
            if is_htmx(request) and not isinstance(refusal, Conflict):  # the form stays, with all that is in it
                notice = render(request, "annotation/refusal.html", {"refusal": refusal}, status=refusal.status)
                return retarget(notice, "#refusal")
            return _render(request, seat, work, refusal)
        if not is_htmx(request):
            return redirect("task", seat.project.slug, task)
        return _render(request, seat, work, last=label)

    return view


@action
def answer(request: HttpRequest, seat: Seat, work: Work, item: int) -> Label:
    return work.answer(seat, assignment.find(seat, work.task, item), **valid(work.form(request.POST)).cleaned_data)


@action
def skip(request: HttpRequest, seat: Seat, work: Work, item: int) -> None:
    assignment.skip(seat, assignment.find(seat, work.task, item))


@action
def flag(request: HttpRequest, seat: Seat, work: Work, item: int) -> None:
    upkeep.flag(seat, assignment.find(seat, work.task, item), request.POST.get("why", ""))


@action
def undo(request: HttpRequest, seat: Seat, work: Work, label: int) -> None:
    assignment.undo(seat, work.task, label)


@action
def bring_back(request: HttpRequest, seat: Seat, work: Work) -> None:
    assignment.bring_back_skipped(seat, work.task)


@member(Role.ANNOTATOR)
@require_safe
def passages(request: HttpRequest, seat: Seat, task: str, item: int) -> HttpResponse:
    """More rows for the page: what a search finds, or a passage's context."""
    assignment.find(seat, work_named(task).task, item)
    words, around = request.GET.get("q", ""), request.GET.get("around", "")
    found = citing.more(seat.project, item, words=words, around=around)
    context = {"passages": found, "words": words, "around": around, "is_grid": task in JUDGING, "address": request.path}
    return render(request, "annotation/more_passages.html", context)
