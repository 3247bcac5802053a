"""An admin's ways of ending a conflict. Each can be taken back, and none moves the agreement figures."""

from collections.abc import Collection

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotation.labelling.tally import changing
from annotation.models import Adjudication, Item, Label, Purpose, Task
from annotation.models.labelling import STANDS
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.claims.changes import MAX_NOTE_CHARS, checked_text


def with_records(items: QuerySet[Item]) -> QuerySet[Item]:
    """With `given`, the labels that their authors stand by, and `rulings`, the adjudication if there is one."""
    labels = Label.objects.filter(undone=False, purpose=Purpose.DATA).order_by("id")
    labels = labels.select_related("annotator", "withdrawn_by")
    rulings = Adjudication.objects.filter(STANDS).select_related("by")
    return items.prefetch_related(Prefetch("labels", labels, "given"), Prefetch("adjudications", rulings, "rulings"))


def open_for(seat: Seat, number: int) -> Item:
    return get_object_or_404(with_records(seat.project.items.filter(task__in=[Task.CLAIM, Task.QUESTION])), pk=number)


def adjudicate(seat: Seat, item: Item, value: str, note: str, allowed: Collection[str]) -> None:
    note = checked_text(note, "the note", MAX_NOTE_CHARS)
    if value not in allowed:
        raise Refusal(f"The label must be one of {', '.join(allowed)}.")
    with changing(item.pk):
        if earlier := item.adjudications.filter(STANDS).first():
            if (earlier.by, earlier.value) == (seat.user, value):
                return
            raise Conflict(f"{earlier.by or 'An import'} settled this first, so your decision was not saved.")
        item.adjudications.create(by=seat.user, value=value, note=note)
        _record("settled a conflict", seat, item)


def reopen(seat: Seat, item: Item, why: str) -> None:
    why = checked_text(why, "the reason", MAX_NOTE_CHARS)
    with changing(item.pk):
        if item.adjudications.filter(STANDS).update(
            withdrawn_at=timezone.now(), withdrawn_by=seat.user, withdrawn_why=why
        ):
            _record("reopened a conflict", seat, item)


def withdraw(seat: Seat, item: Item, label_id: int, why: str) -> None:
    """The item goes to someone else for the label that it now lacks."""
    labels = _one_label(item, label_id)
    if not (why := checked_text(why, "the reason", MAX_NOTE_CHARS)):
        raise Refusal("Say why the label is withdrawn.")
    with changing(item.pk):
        if labels.filter(STANDS).update(withdrawn_at=timezone.now(), withdrawn_by=seat.user, withdrawn_why=why):
            _record(f"withdrew label #{label_id}", seat, item)


def reinstate(seat: Seat, item: Item, label_id: int) -> None:
    labels = _one_label(item, label_id)
    with changing(item.pk):
        if labels.exclude(STANDS).update(withdrawn_at=None, withdrawn_by=None, withdrawn_why=""):
            _record(f"reinstated label #{label_id}", seat, item)


def _one_label(item: Item, label_id: int) -> QuerySet[Label]:
    labels = item.labels.filter(pk=label_id, undone=False)
    get_object_or_404(labels)
    return labels


def _record(action: str, seat: Seat, item: Item) -> None:
    audit.record(action, by=seat.user, project=seat.project, detail=f"on item #{item.pk}")
