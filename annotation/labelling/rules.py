"""Changing a project's settings for labelling."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from annotation.labelling.guides import DEFAULTS, Guide
from annotation.labelling.tally import want
from annotation.models import Rules, Task
from factcheck.accounts import audit, projects
from factcheck.accounts.access import Seat


@transaction.atomic
def change(seat: Seat, **values: Any) -> None:
    """A new number of labels holds for the items that are already there, too."""
    rules, _ = Rules.objects.update_or_create(project=seat.project, defaults=values)
    for task, setting in [(Task.QUESTION, "labels_per_question"), (Task.CLAIM, "labels_per_claim")]:
        if setting in values:
            want(seat.project.items.filter(task=task, wanted__gt=0), getattr(rules, setting))
    detail = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in values.items())
    audit.record("set the labelling rules", by=seat.user, project=seat.project, detail=detail)


def guide(rules: Rules, task: str) -> Guide:
    return Guide(*rules.guides.get(task) or DEFAULTS[task])


@transaction.atomic
def rewrite_guide(seat: Seat, task: str, *, golden_rules: Sequence[str], instructions: str) -> None:
    """Whatever is left empty goes back to the default."""
    projects.lock(seat.project)
    rules, default = Rules.of(seat.project.pk), DEFAULTS[task]
    chosen = [own or usual for own, usual in zip(golden_rules, default.golden_rules, strict=True)]
    guides = rules.guides | {task: Guide(chosen, instructions or default.instructions)}
    Rules.objects.update_or_create(project=seat.project, defaults={"guides": guides})
    audit.record("rewrote a task's guide", by=seat.user, project=seat.project, detail=task)
