"""The labelling tasks, each described to the pages and the API in the same terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import F
from django.http import Http404

from annotation.forms import RatingForm
from annotation.models import Assignment, Item, Label, Task
from annotation.questions import labelling as questions
from factcheck.accounts.access import Seat


@dataclass(frozen=True)
class Work:
    task: Task
    next_for: Callable[[Seat], Assignment | None]
    shown: Callable[[Item], dict[str, Any]]
    form: type[forms.Form]
    answer: Callable[..., Label]  # takes the seat, the item's number and the form's fields
    values: Mapping[str, str]  # the labels that people may disagree on, with their words
    summary: F  # an item in one line


WORK = {
    work.task.value: work
    for work in [
        Work(
            Task.QUESTION,
            questions.next_for,
            questions.shown,
            RatingForm,
            questions.rate,
            questions.VALUES,
            F("specimen__question__text"),
        )
    ]
}


def work_named(task: str) -> Work:
    if task not in WORK:
        raise Http404("There is no such task.")
    return WORK[task]
