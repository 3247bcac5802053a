"""The desk's work, as labelled claims for the verifier and the editor to learn from."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from annotation.datasets.options import Options
from annotation.datasets.reading import Reading
from correction import reviews, runs
from correction.models import Review, Trainable
from factcheck.accounts.database import snapshot
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.formats.labelled import parse_labelled, read_labelled
from factcheck.formats.limits import check_size
from factcheck.formats.problems import Problem
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label, Labelled

NEWEST = 10_000  # from each source
REVIEWS_AT_ONCE = 500


class Lesson(NamedTuple):
    row: Labelled
    origin: dict[str, Any]  # its `source`, and its number there


def of_desk(project: Project, model: str) -> list[Lesson]:
    """Newest first, one for each claim. Annotators label blind, so they come before reviewers."""
    decided = reviews.standing().filter(claim__project=project)
    with snapshot():
        if model == Trainable.EDITOR:
            found = list(_reviewed(decided.exclude(proposal=None)))
        else:
            found = [*reversed(deque(_resolved(project), NEWEST)), *_reviewed(decided)]
    distinct: dict[str, Lesson] = {}
    for lesson in found:
        distinct.setdefault(lesson.row.case.claim, lesson)
    return list(distinct.values())


def uploaded(file: Any, most: int, otherwise: str) -> list[Labelled]:
    """A file with a bad row is refused whole: figures on the rest would not be the file's."""
    check_size(file.size, settings.MAX_UPLOAD_BYTES, "the file", otherwise)
    rows = []
    for row in islice(read_labelled(file.file, file.name), most + 1):
        if isinstance(row, Problem):
            raise Refusal(f"The file was not used, because of {row}.")
        rows.append(row)
    if len(rows) > most:
        raise Refusal(f"The limit here is {most:,} claims. For more, {otherwise}.")
    return rows


def _reviewed(decided: QuerySet[Review]) -> Iterator[Lesson]:
    """Confirmations count as well as overrides: from its mistakes alone, a model would learn to contradict itself."""
    newest = list(
        decided.order_by("-id").values_list("run", "claim", "claim__text", "verdict", "proposal__text")[:NEWEST]
    )
    for start in range(0, len(newest), REVIEWS_AT_ONCE):
        some = newest[start : start + REVIEWS_AT_ONCE]
        evidence = runs.cited_by([run for run, *_ in some])
        for run, number, claim, verdict, wording in some:
            row = Labelled(Case(claim, evidence[run]), Label(verdict), wording or "")
            yield Lesson(row, {"source": "reviewer", "claim": number})


def _resolved(project: Project) -> Iterator[Lesson]:
    reading = Reading(project, Options("nli", simulate_nei=True))
    for chunk in reading.chunks():
        for claim, (label, sets), _ in reading.ruled(chunk):
            row = parse_labelled({"claim": claim.text, "label": label, "evidence": list(sets[0])})
            yield Lesson(row, {"source": "annotators", "item": claim.id})
