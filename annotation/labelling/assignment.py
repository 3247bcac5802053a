"""Handing items out, and taking labels in."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from threading import Lock
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotation.labelling import waves
from annotation.labelling.tally import changing, count_answer, locked, reserve, tally
from annotation.models import Assignment, Item, Label, Purpose
from annotation.models.labelling import COUNTS, STANDS
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict
from factcheck.accounts.models import User

RESERVATION = timedelta(minutes=10)
LAPSED_AT_ONCE = 20
State = Assignment.State
SEEN = [State.HELD, State.SKIPPED, State.DONE]
_writing = Lock()  # threads that wait here go on at once; those that wait for SQLite sleep for ever longer


class Line(NamedTuple):
    items: Q
    purpose: Purpose = Purpose.DATA


def open_lines(seat: Seat, items: Q) -> list[Line]:
    """Practice is done on what was made in practice, and then on real items."""
    lanes = [Item.Lane.PRACTICE, Item.Lane.MAIN] if seat.is_practising else [Item.Lane.MAIN]
    return [Line(items & Q(lane=lane, is_open=True)) for lane in lanes]


def own_lane(seat: Seat) -> Item.Lane:
    return Item.Lane.PRACTICE if seat.is_practising else Item.Lane.MAIN


def take(seat: Seat, task: str, lines: Iterable[Line]) -> Assignment | None:
    """The item that the person holds, or else the first that is new to them, from the first line with any."""
    with _as(seat.user):
        _release(Assignment.objects.filter(shown_at__lt=timezone.now() - RESERVATION))
        unfinished = {one.item_id: one for one in _own(seat, task).filter(state__in=[State.HELD, State.LAPSED])}
        if held := next((one for one in unfinished.values() if one.state == State.HELD and not one.item.hold), None):
            return held
        seen = Assignment.objects.filter(item=OuterRef("pk"), annotator=seat.user.pk, state__in=SEEN)
        imported = Label.objects.filter(item=OuterRef("pk"), outsider=seat.user.username.lower())
        new = Item.objects.filter(~Exists(seen), ~Exists(imported), project=seat.project.pk).order_by("-priority")
        if seat.is_admin:  # who may have read these labels in the conflict queue
            new = new.exclude(state=Item.State.CONFLICT)
        for line in lines:
            if item := new.filter(line.items).select_for_update(no_key=True, skip_locked=True).first():
                assignment = unfinished.get(item.pk) or Assignment(item=item, annotator=seat.user)
                assignment.task, assignment.purpose = task, Purpose.PRACTICE if seat.is_practising else line.purpose
                _hold(assignment)
                if assignment.takes_a_place:
                    reserve(item)
                return assignment
    return None


def submit(
    seat: Seat,
    handed: Assignment,
    turn: int,
    value: str,
    details: Mapping[str, Any],
    *,
    amount: int = 1,
    then: Callable[[Label], object] = lambda label: None,
) -> Label:
    """The label is kept even if the reservation has run out. `then` makes whatever follows from it, once."""
    with _as(seat.user):
        item, this_turn = locked(handed.item_id), Assignment.objects.filter(pk=handed.pk, turn=turn)
        was_held = bool(this_turn.filter(state=State.HELD).update(state=State.DONE))
        if not (was_held or this_turn.exclude(state=State.DONE).update(state=State.DONE)):
            return _repeated(item.assignments.get(pk=handed.pk), turn, value, details)
        label = Label.objects.create(
            project=seat.project,
            item=item,
            annotator=seat.user,
            task=handed.task,
            purpose=Purpose.PRACTICE if seat.is_practising else handed.purpose,
            wave=waves.number_now(seat.project),
            value=value,
            details=details,
            amount=amount,
            seconds=(timezone.now() - handed.shown_at).total_seconds(),
        )
        then(label)
        count_answer(item, was_reserved=was_held and handed.takes_a_place)
        return label


def _repeated(assignment: Assignment, turn: int, value: str, details: Mapping[str, Any]) -> Label:
    if assignment.turn != turn:
        raise Conflict("You undid your work on this in another tab, so nothing was saved. Look at it again.")
    earlier = Label.objects.filter(STANDS, item=assignment.item_id, annotator=assignment.annotator_id).first()
    if earlier and (earlier.value, earlier.details) == (value, details):
        return earlier
    raise Conflict("You have already answered this, so nothing was saved. Undo that answer to change it.")


@contextmanager
def putting_aside(seat: Seat, handed: Assignment, state: Assignment.State) -> Iterator[Item]:
    with _as(seat.user), changing(handed.item_id) as item:
        item.assignments.filter(pk=handed.pk).exclude(state=State.DONE).update(state=state)
        yield item


def skip(seat: Seat, handed: Assignment) -> None:
    with putting_aside(seat, handed, State.SKIPPED):
        pass


def skipped(seat: Seat, task: str) -> QuerySet[Assignment]:
    return _own(seat, task).filter(state=State.SKIPPED)


def bring_back_skipped(seat: Seat, task: str) -> None:
    with _as(seat.user):
        skipped(seat, task).update(state=State.LAPSED)


def labels_by(seat: Seat, task: str) -> QuerySet[Label]:
    return Label.objects.filter(annotator=seat.user, task=task, project=seat.project)


def undo(seat: Seat, task: str, label_id: int) -> None:
    """The item comes back to its annotator, in place of the one in hand. What the answer gave rise to is put away."""
    with _as(seat.user):
        label = get_object_or_404(labels_by(seat, task), pk=label_id)
        with changing(label.item_id) as item:
            label.refresh_from_db()
            if label.undone:
                return
            if label.withdrawn_at or (label.purpose == Purpose.DATA and item.state == Item.State.ADJUDICATED):
                raise Conflict("An admin has already settled this, so it cannot be undone.")
            item.labels.filter(pk=label_id).update(undone=True, withdrawn_at=timezone.now(), withdrawn_by=seat.user)
            _put_away_offspring(label)
            _release(_own(seat, task))
            assignment = item.assignments.get(annotator=seat.user)
            assignment.turn += 1
            _hold(assignment)


def find(seat: Seat, task: str, item_id: int) -> Assignment:
    """To someone who was never handed an item, it does not exist."""
    return get_object_or_404(_own(seat, task), item=item_id)


def _put_away_offspring(label: Label) -> None:
    if (condition := label.details.get("condition")) and (
        heir := label.item.labels.filter(STANDS, purpose=label.purpose, details__condition=condition).first()
    ):
        label.offspring.update(origin=heir)  # a colleague stated the same condition, and still needs it
    for item_id in label.offspring.order_by("pk").values_list("pk", flat=True):
        with changing(item_id) as item:
            if item.labels.filter(COUNTS).exists() or item.repairs.exists():
                raise Conflict("More work has been built on this answer, so it cannot be undone.")
            item.hold = Item.Hold.UNDONE


def _own(seat: Seat, task: str) -> QuerySet[Assignment]:
    return Assignment.objects.filter(annotator=seat.user, task=task, item__project=seat.project)


@contextmanager
def _as(user: User) -> Iterator[None]:
    """One step at a time for each person, however many tabs they have open. SQLite has one writer anyway."""
    takes_write_lock = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _writing if takes_write_lock else nullcontext(), transaction.atomic():
        if connection.features.has_select_for_update:
            list(User.objects.select_for_update(no_key=True).filter(pk=user.pk).values("pk"))
        yield


def _hold(assignment: Assignment) -> None:
    assignment.state, assignment.shown_at = State.HELD, timezone.now()
    assignment.save()


def _release(assignments: QuerySet[Assignment]) -> None:
    """An item that someone else is changing is left for the next time: waiting for it could deadlock."""
    held = assignments.filter(state=State.HELD)
    if ids := list(held.values_list("item", flat=True)[:LAPSED_AT_ONCE]):
        for item in Item.objects.filter(pk__in=ids).select_for_update(no_key=True, skip_locked=True):
            held.filter(item=item).update(state=State.LAPSED)
            tally(item)
