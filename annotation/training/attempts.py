"""An attempt at a better model. Its version goes live only if it beats the current one on held-out claims."""

import gzip
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max

from annotation.models import Label, Retraining
from annotation.questions import study
from correction import versions
from correction.models import ModelVersion, Trainable
from factcheck.accounts import audit, projects
from factcheck.accounts.errors import Refusal
from factcheck.accounts.languages import name_of
from factcheck.accounts.models import Project, User
from factcheck.formats.jsonl import json_line
from factcheck.formats.labelled import labelled_record
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.results import Labelled

RETRAIN = "retrain"
MOST_ROWS = 50_000  # of a file


class Trained(NamedTuple):
    weights: bytes
    rows: Iterable[dict[str, Any]]  # what it was trained and judged on, with no text, so that a purge leaves none
    report: dict[str, Any]


@transaction.atomic
def request(
    project: Project,
    model: str,
    *,
    by: User | None,
    rows: Sequence[Labelled] | None = None,
    validation: Sequence[Labelled] = (),
    **options: object,
) -> Retraining:
    """On the rows, or else on the project's own work. Asked for twice, it is done once."""
    if rows is not None and model == Trainable.CLASSIFIER:
        raise Refusal("The question classifier learns from the project's labels, not from a file.")
    if max(len(rows or ()), len(validation)) > MOST_ROWS:
        raise Refusal(f"The limit for training is {MOST_ROWS:,} claims.")
    given = {"options": options, "validation": list(map(labelled_record, validation))}
    given |= {} if rows is None else {"rows": list(map(labelled_record, rows))}
    projects.lock(project)
    if attempt := project.retrainings.filter(model=model, job__state__in=Job.OPEN).select_related("job").first():
        if attempt.given != given:
            raise Refusal(f"The {model} is being trained already. Wait, or cancel job #{attempt.job_id} first.")
        return attempt
    (job,) = queueing.enqueue(kind=RETRAIN, queue=Queue.TRAIN, project=project, priority=Priority.PERSON)
    if by:
        audit.record("asked for retraining", by=by, project=project, detail=model)
    last_label = Label.objects.aggregate(n=Max("id"))["n"] or 0
    return project.retrainings.create(model=model, job=job, by=by, given=given, last_label=last_label)


@transaction.atomic
def make_live(project: Project, model: str, version: ModelVersion | None, *, by: User | None) -> None:
    versions.make_live(project, model, version, by=by)
    if model == Trainable.CLASSIFIER:
        study.reorder_later(project)


def end(attempt: Retraining, message: str, version: ModelVersion | None = None) -> None:
    Retraining.objects.filter(pk=attempt.pk).update(message=message, version=version, given=None)


def packed(rows: Iterable[dict[str, Any]]) -> bytes:
    return gzip.compress(b"".join(map(json_line, rows)), compresslevel=6)


def conclude(attempt: Retraining, rival: str, weights: bytes, snapshot: bytes, report: dict[str, Any]) -> None:
    """`rival` names the model that was live when the two were judged."""
    project, model = Project.objects.get(pk=attempt.project_id), Trainable(attempt.model)
    report = report | {"rival": {"name": rival, **report["rival"]}}
    version = versions.add(project, model, weights=weights, snapshot=snapshot, report=report)
    new, old = version.score, report["rival"][model.measure]
    if version.is_erased:
        outcome = "but a claim that it learned from has been purged since, so it is erased"
    elif new <= old:
        outcome = "so the current one stays"
    elif not version.suits(project):
        outcome = f"but it reads {name_of(version.language)}, so it can be used only in a project of that language"
    elif versions.live_name(project.pk, model) != rival:
        outcome = "but an admin has changed the live version since, and that choice stays"
    else:
        outcome = "so it is now live"
        make_live(project, model, version, by=attempt.by)
    scores = f"{new:.3f} against the current {old:.3f}"
    end(attempt, f"Version {version.number} scores {scores} on held-out claims, {outcome}.", version)
