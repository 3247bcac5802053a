"""A project's labelling, in figures."""

from typing import TYPE_CHECKING

from django.db.models import Count, QuerySet

from annotation.models import Item, Label
from factcheck.accounts.models import Project

if TYPE_CHECKING:
    from annotation.labelling.agreement import Agreement


def given(project: Project, task: str) -> QuerySet[Label]:
    """The labels as people gave them: what an admin withdrew later still counts, or cleaning would flatter them."""
    return Label.objects.filter(item__project=project, item__task=task, undone=False)


def agreement_of(labels: QuerySet[Label]) -> "Agreement":
    from annotation.labelling.agreement import measure  # its libraries take a second to import

    return measure(labels.order_by("id").values_list("item", "annotator__username", "value").iterator(10_000))


def items_by_state(project: Project, task: str) -> dict[str, int]:
    counts = project.items.filter(task=task).values_list("state").annotate(Count("id"))
    return dict.fromkeys(Item.State.values, 0) | dict(counts)
