"""Keeping an item's columns true to its records."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Case, Q, QuerySet, Value, When

from annotation.labelling.resolution import Vote, counted, merged, resolve
from annotation.models import Assignment, Item, Label, Purpose, Task
from annotation.models.labelling import STANDS
from factcheck.accounts.models import User

PLACE_IN_LINE = ["taken", "is_open", "priority"]
TALLIED = [*PLACE_IN_LINE, "hold", "is_gold", "votes", "outcome", "state", "set_sizes"]
TALLIED += ["standing", "answers", "pattern", "clean_pattern"]


@contextmanager
def changing(item_id: int) -> Iterator[Item]:
    """Changes to an item's assignments, labels or adjudications are made one at a time, and then counted."""
    with transaction.atomic():
        yield (item := locked(item_id))
        tally(item)


def locked(item_id: int) -> Item:
    return Item.objects.select_for_update(no_key=True).get(pk=item_id)


def tally(item: Item) -> None:
    adjudicated = item.adjudications.filter(STANDS).values_list("value", flat=True).first()
    held = item.assignments.filter(state=Assignment.State.HELD, purpose=Purpose.DATA).exclude(task=Task.OWN)
    _recount(item, adjudicated or "", held.count())


def count_answer(item: Item, *, was_reserved: bool) -> None:
    """As `tally` would leave it after one more label, with fewer queries: an annotator is waiting."""
    adjudicated = item.outcome if item.state == Item.State.ADJUDICATED else ""
    _recount(item, adjudicated, item.taken - item.votes - was_reserved)


def _recount(item: Item, adjudicated: str, reservations: int) -> None:
    votes = (
        Label.objects.filter(item=item.pk, purpose=Purpose.DATA, undone=False).order_by("id").values_list(*Vote._fields)
    )
    conclude(item, list(map(Vote._make, votes)), adjudicated, reservations)
    item.save(update_fields=TALLIED)


def conclude(item: Item, votes: Sequence[Vote], adjudicated: str = "", reservations: int = 0) -> None:
    """An author's label has a say in the outcome, but takes none of the places that are meant for others."""
    _note_patterns(item, _first_of_each_person(votes))
    votes = [vote for vote in votes if not vote.withdrawn_at]
    item.standing, votes = len(votes), counted(votes)
    item.outcome = resolve([vote.value for vote in votes], adjudicated)
    item.votes = sum(vote.task != Task.OWN for vote in votes)
    if adjudicated:
        item.state = Item.State.ADJUDICATED
    elif votes and not item.outcome:
        item.state = Item.State.CONFLICT
    else:
        item.state = Item.State.AGREED if votes and item.votes >= item.wanted else Item.State.WAITING
    evidence = merged(vote.details.get("evidence", ()) for vote in votes if vote.value == item.outcome)
    item.set_sizes = " ".join(str(len(passages)) for passages in evidence)
    _line_up(item, item.votes + reservations)


def _first_of_each_person(votes: Sequence[Vote]) -> list[Vote]:
    """Someone's label may be imported, under their username, while they hold the item here."""
    ours = {vote.annotator_id for vote in votes if vote.annotator_id}
    outsiders = {vote.outsider for vote in votes if vote.outsider}
    users = User.objects.filter(pk__in=ours) if ours and outsiders else ()
    repeats = {user.pk for user in users if user.username.lower() in outsiders}
    return [vote for vote in votes if (vote.annotator_id or vote.outsider) and vote.annotator_id not in repeats]


def _note_patterns(item: Item, votes: Sequence[Vote]) -> None:
    """For agreement. What an admin withdrew later still counts as given, or cleaning would flatter the annotators."""
    item.answers = json.dumps([(vote.annotator_id or vote.outsider, vote.value) for vote in votes]) if votes else ""
    item.pattern = "".join(vote.value[:1] for vote in votes)
    item.clean_pattern = "".join(vote.value[:1] for vote in votes if not vote.withdrawn_at)


def reserve(item: Item) -> None:
    """As `tally` would leave it with one more reservation."""
    _line_up(item, item.taken + 1)
    item.save(update_fields=PLACE_IN_LINE)


def _line_up(item: Item, taken: int) -> None:
    item.taken = taken
    item.is_open = taken < item.wanted and not (item.hold or item.is_gold or item.state == Item.State.ADJUDICATED)
    item.priority = item.draw + (item.task == Task.CLAIM and not taken)  # Ullrich's boost for unlabelled claims


def want(items: QuerySet[Item], labels: int) -> int:
    """As `tally` would leave them with a new number of labels wanted, in one statement."""
    calm = Q(state__in=[Item.State.WAITING, Item.State.AGREED])
    return items.exclude(wanted=labels).update(
        wanted=labels,
        is_open=Q(taken__lt=labels, hold="", is_gold=False) & ~Q(state=Item.State.ADJUDICATED),
        state=Case(
            When(calm & Q(votes__gte=labels), then=Value(Item.State.AGREED)),
            When(calm, then=Value(Item.State.WAITING)),
            default="state",
        ),
    )
