"""The task of rating questions."""

from collections.abc import Collection
from random import random
from typing import Any

from django.db import models
from django.db.models import Q

from annotation.labelling import assignment
from annotation.labelling.assignment import Line
from annotation.models import Assignment, Item, Label, Rules, Specimen, Task
from annotation.questions import retraining
from annotation.questions.labels import BAD, GOOD
from correction.models import Question
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import User
from factcheck.claims.changes import checked_text
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.nlp.quality.examples import HELD_OUT_SHARE

VALUES = {GOOD: "Good", BAD: "Bad"}


class Fault(models.TextChoices):
    UNGRAMMATICAL = "ungrammatical", "Ungrammatical"
    OFF_TOPIC = "not_about_the_claim", "Not about the claim"
    UNANSWERABLE = "unanswerable", "Unanswerable"
    ASSUMES_ERROR = "assumes_the_error", "Assumes the error"
    GIVES_AWAY = "gives_the_answer_away", "Gives the answer away"
    DUPLICATE = "duplicate", "Duplicate"


def next_for(seat: Seat, rules: Rules) -> Assignment | None:
    """Mostly the question that the classifier is least sure of; now and then one from the random share."""
    lanes = [Item.Lane.APART, Item.Lane.MAIN] if random() < HELD_OUT_SHARE else [Item.Lane.MAIN, Item.Lane.APART]
    return assignment.take(seat, Task.QUESTION, [Line(Q(task=Task.QUESTION, lane=n, is_open=True)) for n in lanes])


def rate(
    seat: Seat, handed: Assignment, *, turn: int, value: str, reasons: Collection[str] = (), wording: str = ""
) -> Label:
    if value not in VALUES or not set(reasons) <= set(Fault.values):
        raise Refusal("Mark the question good or bad, with reasons from the list.")
    details = {
        "reasons": [fault for fault in Fault.values if fault in reasons],
        "wording": checked_text(wording, "the better wording", MAX_CLAIM_CHARS),
    }
    label = assignment.submit(seat, handed, turn, value, details)
    retraining.request_if_due(seat.project)
    return label


def shown(item: int, viewer: User) -> dict[str, Any]:
    """All that an annotator sees. It holds nobody's opinion: not a colleague's, the verifier's or the classifier's."""
    specimen = Specimen.objects.select_related("question__pair", "question__run").defer("features").get(item=item)
    question, pair = specimen.question, specimen.question.pair
    others = Question.objects.filter(run=question.run_id).exclude(pk=question.pk).order_by("text")
    return {
        "claim": specimen.claim,
        "question": question.text,
        "claim_answer": pair.claim_answer,
        "claim_span": pair.claim_span,
        "evidence": question.run.read,
        "evidence_answer": pair.evidence_answer,
        "evidence_span": pair.evidence_span,
        "other_questions": list(others.values_list("text", flat=True)),
    }
