"""Keeping an item's columns true to its records."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Case, Q, QuerySet, Value, When

from annotation.labelling.resolution import resolve
from annotation.models import Assignment, Item
from annotation.models.labelling import STANDS


@contextmanager
def changing(item_id: int) -> Iterator[Item]:
    """Every change to an item's assignments, labels or adjudications is made inside this, one at a time."""
    with transaction.atomic():
        item = Item.objects.select_for_update(no_key=True).get(pk=item_id)
        yield item
        tally(item)


def tally(item: Item) -> None:
    votes = list(item.labels.filter(STANDS).values_list("value", flat=True))
    adjudicated = item.adjudications.filter(STANDS).values_list("value", flat=True).first()
    item.votes, item.outcome = len(votes), resolve(votes, adjudicated or "")
    item.taken = item.votes + item.assignments.filter(state=Assignment.State.HELD).count()
    item.is_open = item.taken < item.wanted and not adjudicated
    if adjudicated:
        item.state = Item.State.ADJUDICATED
    elif votes and not item.outcome:
        item.state = Item.State.CONFLICT
    else:
        item.state = Item.State.AGREED if item.votes >= item.wanted else Item.State.WAITING
    item.save(update_fields=["votes", "outcome", "taken", "is_open", "state"])


def want(items: QuerySet[Item], labels: int) -> None:
    """As `tally` would leave them with a new number of labels wanted, in one statement."""
    calm = Q(state__in=[Item.State.WAITING, Item.State.AGREED])
    items.exclude(wanted=labels).update(
        wanted=labels,
        is_open=Q(taken__lt=labels) & ~Q(state=Item.State.ADJUDICATED),
        state=Case(
            When(calm & Q(votes__gte=labels), then=Value(Item.State.AGREED)),
            When(calm, then=Value(Item.State.WAITING)),
            default="state",
        ),
    )
