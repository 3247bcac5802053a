"""Where an admin watches agreement and settles conflicts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from annotation import reports
from annotation.labelling import adjudication, statistics
from annotation.models import Item
from annotation.tasks import WORK, work_named
from factcheck.accounts.access import Seat, View, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of

LISTED = {Item.State.CONFLICT: "To settle", Item.State.ADJUDICATED: "Settled"}


@member(Role.ADMIN)
@require_safe
def agreement(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    work = work_named(task)
    context = {
        "work": work,
        "states": statistics.items_by_state(seat.project, work.task),
        "tables": reports.of_agreement(statistics.agreement_of(statistics.given(seat.project, work.task))),
    }
    return render(request, "annotation/agreement.html", context)


@member(Role.ADMIN)
@require_safe
def conflicts(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    work = work_named(task)
    state = request.GET.get("state") if request.GET.get("state") in LISTED else Item.State.CONFLICT
    items = seat.project.items.filter(task=work.task, state=state).order_by("id")
    page = page_of(adjudication.with_records(items).annotate(summary=work.summary), request)
    return render(request, "annotation/conflicts.html", {"work": work, "page": page, "state": state, "listed": LISTED})


@member(Role.ADMIN)
@require_safe
def item_page(request: HttpRequest, seat: Seat, item: int) -> HttpResponse:
    return _render(request, seat, item)


def _render(request: HttpRequest, seat: Seat, number: int, refusal: Refusal | None = None) -> HttpResponse:
    item = adjudication.open_for(seat, number)
    work = WORK[item.task]
    context = {"work": work, "item": item, "subject": work.shown(item), "refusal": refusal, "unsent": request.POST}
    return render(request, "annotation/item.html", context, status=refusal.status if refusal else 200)


def action(act: Callable[..., str | None]) -> View:
    """An action that ends a conflict says so, and the admin moves on to the next."""

    @member(Role.ADMIN)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, item: int, **arguments: Any) -> HttpResponse:
        found = get_object_or_404(seat.project.items.all(), pk=item)
        try:
            done = act(request, seat, found, **arguments)
        except Refusal as refusal:
            return _render(request, seat, item, refusal)
        if not done:
            return redirect("item", seat.project.slug, item)
        messages.success(request, done)
        following = seat.project.items.filter(task=found.task, state=Item.State.CONFLICT).order_by("id").first()
        slug = seat.project.slug
        return redirect(
            reverse("item", args=[slug, following.pk]) if following else reverse("conflicts", args=[slug, found.task])
        )

    return view


@action
def adjudicate(request: HttpRequest, seat: Seat, item: Item) -> str:
    values = WORK[item.task].values
    adjudication.adjudicate(seat, item, value := request.POST.get("value", ""), request.POST.get("note", ""), values)
    return f"{item} is settled: {values[value]}."


@action
def reopen(request: HttpRequest, seat: Seat, item: Item) -> None:
    adjudication.reopen(seat, item, request.POST.get("why", ""))


@action
def withdraw(request: HttpRequest, seat: Seat, item: Item, label: int) -> None:
    adjudication.withdraw(seat, item, label, request.POST.get("why", ""))


@action
def reinstate(request: HttpRequest, seat: Seat, item: Item, label: int) -> None:
    adjudication.reinstate(seat, item, label)
