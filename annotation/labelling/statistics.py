"""A project's labelling, in figures."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from django.db.models import Count, Q, QuerySet, TextField
from django.db.models.functions import Coalesce

from annotation.models import Item, Label, Purpose
from annotation.models.labelling import STANDS
from factcheck.accounts.models import Project

if TYPE_CHECKING:
    from annotation.labelling.agreement import Agreement

LISTS = {
    **{state: Q(state=state) & ~Q(hold__in=Item.OUT_OF_USE) for state in Item.State.values},
    # The second condition repeats the index's own, or SQLite would not use it.
    **{hold.value: Q(hold=hold) & ~Q(hold="") for hold in (Item.Hold.FLAGGED, Item.Hold.DROPPED, Item.Hold.PREPARING)},
    "gold": Q(is_gold=True),
}


def given(project: Project, task: str) -> QuerySet[Label]:
    """The labels as people gave them: what an admin withdrew later still counts, or cleaning would flatter them."""
    labels = Label.objects.filter(item__project=project, item__task=task, purpose=Purpose.DATA, undone=False)
    return labels.exclude(annotator=None, outsider="")  # a dataset's label is nobody's own


def cleaned(labels: QuerySet[Label]) -> QuerySet[Label]:
    return labels.filter(STANDS).exclude(item__hold__in=Item.OUT_OF_USE)


def votes_of(labels: QuerySet[Label], *more: str) -> Iterator[tuple[Any, ...]]:
    who = Coalesce("annotator__username", "outsider", output_field=TextField())
    return labels.order_by("id").values_list("item", who, "value", *more).iterator(10_000)


def agreement_of(labels: QuerySet[Label]) -> "Agreement":
    from annotation.labelling.agreement import measure  # its libraries take a second to import

    return measure(votes_of(labels))


def real_items(project: Project, task: str) -> QuerySet[Item]:
    return project.items.filter(task=task).exclude(lane=Item.Lane.PRACTICE).exclude(hold=Item.Hold.UNDONE)


def listed(project: Project, task: str, which: str) -> QuerySet[Item]:
    return real_items(project, task).filter(LISTS[which]).order_by("id")


def items_by_state(project: Project, task: str) -> dict[str, int]:
    return real_items(project, task).aggregate(**{name: Count("id", filter=which) for name, which in LISTS.items()})
