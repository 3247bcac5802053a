"""A project's labelling, in figures."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from annotation.labelling.agreement import Agreement, Answers, Summary, in_full, summarise
from annotation.models import Item
from annotation.models.labelling import FIGURES
from factcheck.accounts.models import Project, User

LISTS = {
    **{state: Q(state=state) & ~Q(hold__in=Item.OUT_OF_USE) for state in Item.State.values},
    # The second condition repeats the index's own, or SQLite would not use it.
    **{hold.value: Q(hold=hold) & ~Q(hold="") for hold in (Item.Hold.FLAGGED, Item.Hold.DROPPED, Item.Hold.PREPARING)},
    "gold": Q(is_gold=True),
}


class Group(NamedTuple):
    """Items that are alike in all that the figures ask about."""

    lane: int
    hold: str
    state: str
    is_gold: bool
    outcome: str
    machine_verdict: str
    mutation: str
    wave: int
    pattern: str
    clean_pattern: str
    set_sizes: str
    items: int

    @property
    def is_in_use(self) -> bool:
        return is_in_use(self.lane, self.hold)


def is_in_use(lane: int, hold: str) -> bool:
    return lane != Item.Lane.PRACTICE and hold not in Item.OUT_OF_USE


def groups(project: Project, task: str) -> list[Group]:
    return list(map(Group._make, project.items.filter(task=task).values_list(*FIGURES).annotate(count=Count("*"))))


def patterns(counts: Iterable[tuple[Sequence[str], int]]) -> Counter[Sequence[str]]:
    found = Counter[Sequence[str]]()
    for pattern, count in counts:
        if pattern:
            found[pattern] += count
    return found


def before_and_after_cleaning(found: Sequence[Group]) -> dict[str, Summary]:
    return {
        "As given": summarise(patterns((group.pattern, group.items) for group in found)),
        "After cleaning": summarise(patterns((group.clean_pattern, group.items) for group in found if group.is_in_use)),
    }


def labelled(project: Project, task: str) -> QuerySet[Item]:
    return project.items.filter(task=task, answers__gt="")


def answers(project: Project, task: str) -> Answers:
    """By username, or by the name that a file gave."""
    counts = labelled(project, task).values_list("answers").annotate(count=Count("*"))
    given = [(json.loads(text), count) for text, count in counts]
    names, found = dict(User.objects.values_list("pk", "username")), Counter[tuple[tuple[str, str], ...]]()
    for labels, count in given:
        found[tuple((names.get(person, person), value) for person, value in labels)] += count
    return found


def agreement_of(project: Project, task: str) -> Agreement:
    return in_full(answers(project, task))


def real_items(project: Project, task: str) -> QuerySet[Item]:
    return project.items.filter(task=task).exclude(lane=Item.Lane.PRACTICE).exclude(hold=Item.Hold.UNDONE)


def listed(project: Project, task: str, which: str) -> QuerySet[Item]:
    return real_items(project, task).filter(LISTS[which]).order_by("id")


def items_by_state(found: Iterable[Group]) -> dict[str, int]:
    """The length of each of the LISTS."""
    counts = dict.fromkeys(LISTS, 0)
    for group in found:
        if group.lane != Item.Lane.PRACTICE and group.hold != Item.Hold.UNDONE:
            for name in filter(None, [group.state * group.is_in_use, group.hold, "gold" * group.is_gold]):
                counts[name] += group.items
    return counts
