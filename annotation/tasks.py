"""The labelling tasks, each described to the pages and the API in the same terms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import Http404

from annotation.campaign import judging, writing
from annotation.forms.answers import ClaimsForm, JudgementForm, MutationsForm, NominationForm, RatingForm
from annotation.models import Assignment, Label, Rules, Task
from annotation.questions import labelling as questions
from factcheck.accounts.access import Seat
from factcheck.accounts.models import User


@dataclass(frozen=True)
class Work:
    task: Task
    about: str
    next_for: Callable[[Seat, Rules], Assignment | None]
    shown: Callable[[int, User], dict[str, Any]]  # takes the item's number
    form: type[forms.Form]
    answer: Callable[..., Label]  # takes the seat, the assignment and the form's fields
    values: Mapping[str, str] = field(default_factory=dict)  # the labels that people may disagree on, with their words


WORK = {
    work.task.value: work
    for work in [
        Work(
            Task.NOMINATE,
            "Skim an article, and pick a paragraph with a fact worth checking.",
            writing.next_article,
            writing.article_shown,
            NominationForm,
            writing.nominate,
        ),
        Work(
            Task.EXTRACT,
            "Write short, true claims from a picked paragraph.",
            writing.next_paragraph,
            writing.paragraph_shown,
            ClaimsForm,
            writing.extract,
        ),
        Work(
            Task.MUTATE,
            "Turn your claims into others that may be true or false.",
            writing.next_to_mutate,
            judging.shown,
            MutationsForm,
            writing.mutate,
        ),
        Work(
            Task.OWN,
            "Find the evidence for or against your own variations.",
            judging.next_own,
            judging.shown,
            JudgementForm,
            judging.label,
            judging.VALUES,
        ),
        Work(
            Task.CLAIM,
            "Find the evidence for or against other people's claims.",
            judging.next_for,
            judging.shown,
            JudgementForm,
            judging.label,
            judging.VALUES,
        ),
        Work(
            Task.QUESTION,
            "Say whether the desk's questions help to check a claim.",
            questions.next_for,
            questions.shown,
            RatingForm,
            questions.rate,
            questions.VALUES,
        ),
    ]
}
# The tasks whose items can be in conflict, with the field that gives an item in one line.
SUMMARIES = {Task.CLAIM.value: "statement__text", Task.QUESTION.value: "specimen__question__text"}


def work_named(task: str, among: Mapping[str, object] = WORK) -> Work:
    if task not in among:
        raise Http404("There is no such task.")
    return WORK[task]
