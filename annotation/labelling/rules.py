"""Changing a project's settings for labelling."""

from typing import Any

from django.db import transaction

from annotation.labelling.tally import want
from annotation.models import Rules, Task
from factcheck.accounts import audit
from factcheck.accounts.access import Seat


@transaction.atomic
def change(seat: Seat, **values: Any) -> None:
    """A new number of labels holds for the items that are already there, too."""
    rules, _ = Rules.objects.update_or_create(project=seat.project, defaults=values)
    want(seat.project.items.filter(task=Task.QUESTION), rules.labels_per_question)
    detail = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in values.items())
    audit.record("set the labelling rules", by=seat.user, project=seat.project, detail=detail)
