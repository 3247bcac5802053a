"""Where an admin watches agreement and settles conflicts and flags."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotation import reports
from annotation.campaign import upkeep
from annotation.labelling import adjudication, statistics
from annotation.models import Item, Task
from annotation.tasks import SUMMARIES, WORK, work_named
from factcheck.accounts.access import Seat, View, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of

LISTED = {"conflict": "To settle", "adjudicated": "Settled", "agreed": "Agreed"}
LISTED_OF_CLAIMS = LISTED | {"flagged": "Flagged", "dropped": "Dropped", "gold": "Gold"}


@member(Role.ADMIN)
@require_safe
def agreement(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    work = work_named(task, SUMMARIES)
    context = {
        "work": work,
        "states": statistics.items_by_state(statistics.groups(seat.project, work.task)),
        "tables": reports.of_agreement(statistics.agreement_of(seat.project, work.task), work.values),
    }
    return render(request, "annotation/agreement.html", context)


@member(Role.ADMIN)
@require_safe
def conflicts(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    work, listed = work_named(task, SUMMARIES), LISTED_OF_CLAIMS if task == Task.CLAIM else LISTED
    state = asked if (asked := request.GET.get("state", "")) in listed else "conflict"
    items = adjudication.with_records(statistics.listed(seat.project, work.task, state))
    page = page_of(items.annotate(summary=F(SUMMARIES[task])), request)
    return render(request, "annotation/conflicts.html", {"work": work, "page": page, "state": state, "listed": listed})


@member(Role.ADMIN)
@require_safe
def item_page(request: HttpRequest, seat: Seat, item: int) -> HttpResponse:
    return _render(request, seat, item)


def _render(request: HttpRequest, seat: Seat, number: int, refusal: Refusal | None = None) -> HttpResponse:
    item = adjudication.open_for(seat, number)
    work = WORK[item.task]
    context = {
        "work": work,
        "item": item,
        "subject": work.shown(item.pk, seat.user),
        "history": upkeep.history(item),
        "refusal": refusal,
        "unsent": request.POST,
    }
    return render(request, f"annotation/items/{item.task}.html", context, status=refusal.status if refusal else 200)


def action(act: Callable[..., str | None]) -> View:
    """An action that ends a conflict or a flag says so, and the admin moves on to the next."""

    @member(Role.ADMIN)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, item: int, **arguments: Any) -> HttpResponse:
        found = adjudication.open_for(seat, item)
        try:
            done = act(request, seat, found, **arguments)
        except Refusal as refusal:
            return _render(request, seat, item, refusal)
        if not done:
            return redirect("item", seat.project.slug, item)
        messages.success(request, done)
        state, slug = "flagged" if found.hold == Item.Hold.FLAGGED else "conflict", seat.project.slug
        if following := statistics.listed(seat.project, found.task, state).first():
            return redirect("item", slug, following.pk)
        return redirect(reverse("conflicts", args=[slug, found.task], query={"state": state}))

    return view


@action
def adjudicate(request: HttpRequest, seat: Seat, item: Item) -> str:
    values = WORK[item.task].values
    adjudication.adjudicate(seat, item, value := request.POST.get("value", ""), request.POST.get("note", ""), values)
    return f"Settled as {values[value]}."


@action
def reopen(request: HttpRequest, seat: Seat, item: Item) -> None:
    adjudication.reopen(seat, item, request.POST.get("why", ""))


@action
def withdraw(request: HttpRequest, seat: Seat, item: Item, label: int) -> None:
    adjudication.withdraw(seat, item, label, request.POST.get("why", ""))


@action
def reinstate(request: HttpRequest, seat: Seat, item: Item, label: int) -> None:
    adjudication.reinstate(seat, item, label)


@action
def repair(request: HttpRequest, seat: Seat, item: Item) -> str:
    upkeep.repair(seat, item, **{name: request.POST.get(name, "") for name in ("act", "why", "text")})
    return f"The claim is {request.POST['act']}."


@action
def gold(request: HttpRequest, seat: Seat, item: Item) -> None:
    upkeep.set_gold(seat, item, "gold" in request.POST)
