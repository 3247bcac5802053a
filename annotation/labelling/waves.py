"""Waves, and each person's progress towards their quotas."""

import datetime

from django.db import transaction
from django.db.models import F, Sum
from django.utils import timezone

from annotation.models import Label, Task, Wave
from annotation.models.labelling import STANDS
from factcheck.accounts import audit, projects
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Project

BOOST = 1  # for the current wave's claims, on top of a random draw below 1
MOST_WAVES = 1_000


def current(project: Project) -> Wave | None:
    return project.waves.order_by("number").last()


def number_now(project: Project) -> int:
    return project.waves.order_by("number").values_list("number", flat=True).last() or 0


@transaction.atomic
def start(seat: Seat, *, number: int, name: str, deadline: datetime.datetime) -> Wave:
    """The form names the wave that it means to start, so that sending it twice starts one."""
    _check(deadline)
    projects.lock(seat.project)
    if number != number_now(seat.project) + 1 or number > MOST_WAVES:
        raise Conflict(f"The current wave is number {number_now(seat.project)}, so wave {number} was not started.")
    boosted = seat.project.items.filter(task=Task.CLAIM, draw__gte=BOOST)
    boosted.update(draw=F("draw") - BOOST, priority=F("priority") - BOOST)
    audit.record("started a wave", by=seat.user, project=seat.project, detail=f"number {number}")
    return seat.project.waves.create(number=number, name=name, deadline=deadline)


def reschedule(seat: Seat, wave: Wave, *, name: str, deadline: datetime.datetime) -> None:
    _check(deadline)
    wave.name, wave.deadline = name, deadline
    wave.save()
    audit.record("changed a wave", by=seat.user, project=seat.project, detail=f"number {wave.number}")


def progress(seat: Seat, wave: Wave | None) -> dict[str, int]:
    """By task. Gold claims count, or they would not be hidden."""
    own = Label.objects.filter(STANDS, annotator=seat.user, project=seat.project, wave=wave.number if wave else 0)
    return dict.fromkeys(Task.values, 0) | dict(own.values_list("task").annotate(Sum("amount")))


def _check(deadline: datetime.datetime) -> None:
    if abs(deadline.year - timezone.now().year) > 10:
        raise Refusal("The deadline must be within ten years of today.")
