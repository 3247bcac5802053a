"""Handing items out, and taking labels in."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotation.labelling.tally import changing, tally
from annotation.models import Assignment, Item, Label
from annotation.models.labelling import STANDS
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict
from factcheck.accounts.models import User

RESERVATION = timedelta(minutes=10)
LAPSED_AT_ONCE = 20
State = Assignment.State


def take(seat: Seat, task: str, lanes: Sequence[Q]) -> Assignment | None:
    """The item that the person holds, or else the first open one that is new to them, from the first lane with any."""
    with _as(seat.user):
        _release(Assignment.objects.filter(shown_at__lt=timezone.now() - RESERVATION))
        if held := _own(seat).filter(state=State.HELD, item__task=task).select_related("item").first():
            return held
        seen = Assignment.objects.filter(item=OuterRef("pk"), annotator=seat.user).exclude(state=State.LAPSED)
        line = seat.project.items.filter(~Exists(seen), task=task, is_open=True).order_by("-priority")
        if seat.is_admin:  # who may have read these labels in the conflict queue
            line = line.exclude(state=Item.State.CONFLICT)
        for lane in lanes:
            if item := line.filter(lane).select_for_update(no_key=True, skip_locked=True).first():
                assignment = item.assignments.filter(annotator=seat.user).first()
                return _hold(item, assignment or Assignment(item=item, annotator=seat.user))
    return None


def submit(seat: Seat, task: str, item_id: int, turn: int, value: str, details: Mapping[str, Any]) -> Label:
    """The label is kept even if the reservation has run out."""
    with _as(seat.user), changing(find(seat, task, item_id).item_id) as item:
        assignment = item.assignments.get(annotator=seat.user)
        if assignment.turn != turn:
            raise Conflict("You undid your work on this in another tab, so nothing was saved. Look at it again.")
        if assignment.state == State.DONE:
            earlier = item.labels.filter(STANDS, annotator=seat.user).first()
            if earlier and (earlier.value, earlier.details) == (value, details):
                return earlier
            raise Conflict("You have already answered this, so nothing was saved. Undo that answer to change it.")
        assignment.state = State.DONE
        assignment.save(update_fields=["state"])
        seconds = (timezone.now() - assignment.shown_at).total_seconds()
        return item.labels.create(annotator=seat.user, value=value, details=details, seconds=seconds)


def skip(seat: Seat, task: str, item_id: int) -> None:
    with _as(seat.user), changing(find(seat, task, item_id).item_id) as item:
        item.assignments.filter(annotator=seat.user).exclude(state=State.DONE).update(state=State.SKIPPED)


def skipped(seat: Seat, task: str) -> QuerySet[Assignment]:
    return _own(seat).filter(state=State.SKIPPED, item__task=task)


def bring_back_skipped(seat: Seat, task: str) -> None:
    skipped(seat, task).update(state=State.LAPSED)


def labels_by(seat: Seat, task: str) -> QuerySet[Label]:
    return Label.objects.filter(STANDS, annotator=seat.user, item__project=seat.project, item__task=task)


def undo(seat: Seat, task: str, label_id: int) -> None:
    """The item comes back to its annotator, in place of the one in hand."""
    own = Label.objects.filter(annotator=seat.user, item__project=seat.project, item__task=task)
    with _as(seat.user):
        label = get_object_or_404(own, pk=label_id)
        with changing(label.item_id) as item:
            label.refresh_from_db()
            if label.undone:
                return
            if label.withdrawn_at or item.state == Item.State.ADJUDICATED:
                raise Conflict("An admin has already settled this, so it cannot be undone.")
            own.filter(pk=label_id).update(undone=True, withdrawn_at=timezone.now(), withdrawn_by=seat.user)
            _release(_own(seat).filter(item__task=task))
            assignment = item.assignments.get(annotator=seat.user)
            assignment.turn += 1
            _hold(item, assignment)


def find(seat: Seat, task: str, item_id: int) -> Assignment:
    """To someone who was never handed an item, it does not exist."""
    return get_object_or_404(_own(seat).select_related("item"), item=item_id, item__task=task)


def _own(seat: Seat) -> QuerySet[Assignment]:
    return Assignment.objects.filter(annotator=seat.user, item__project=seat.project)


@contextmanager
def _as(user: User) -> Iterator[None]:
    """One step at a time for each person, however many tabs they have open."""
    with transaction.atomic():
        list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values("pk"))
        yield


def _hold(item: Item, assignment: Assignment) -> Assignment:
    assignment.state, assignment.shown_at = State.HELD, timezone.now()
    assignment.save()
    tally(item)
    return assignment


def _release(assignments: QuerySet[Assignment]) -> None:
    """An item that someone else is changing is left for the next time: waiting for it could deadlock."""
    held = assignments.filter(state=State.HELD)
    if ids := list(held.values_list("item", flat=True)[:LAPSED_AT_ONCE]):
        for item in Item.objects.filter(pk__in=ids).select_for_update(no_key=True, skip_locked=True):
            held.filter(item=item).update(state=State.LAPSED)
            tally(item)
