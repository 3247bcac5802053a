"""Training a new version of the classifier, which goes live only if it beats the current one."""

import gzip
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from annotation.models import Item, Label, Retraining, Rules, Task
from annotation.models.labelling import COUNTS
from annotation.questions import labels, study
from annotation.questions.labels import GOOD, Source
from correction import versions
from correction.models import ModelVersion
from correction.versions import QUESTIONS
from factcheck.accounts import audit
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.formats.jsonl import json_line
from factcheck.jobs import presence, queueing
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.quality.examples import Example, require_enough

RETRAIN = "retrain_questions"
WEIGHTS = {Source.ANNOTATORS: 1.0, Source.REVIEWER: 0.5, Source.VERIFIER: 0.2}
NEWEST = {Source.ANNOTATORS: 50_000, Source.REVIEWER: 5_000, Source.VERIFIER: 2_000}  # how many of each are used
WEAKER_SHARE = 0.5  # each weaker source together weighs at most this much of the better ones


class Row(NamedTuple):
    question: int
    source: Source
    held_out: bool
    example: Example


@transaction.atomic
def request(project: Project, *, by: User | None) -> Retraining:
    """One at a time: while an attempt is waiting or running, that is the answer."""
    versions.lock(project)
    if attempt := under_way(project):
        return attempt
    (job,) = queueing.enqueue(kind=RETRAIN, queue=Queue.TRAIN, project=project, priority=Priority.PERSON)
    if by:
        audit.record("asked for retraining", by=by, project=project)
    return project.retrainings.create(job=job, by=by, last_label=Label.objects.aggregate(n=Max("id"))["n"] or 0)


def under_way(project: Project) -> Retraining | None:
    return project.retrainings.filter(job__state__in=Job.OPEN).select_related("job").first()


def new_labels(project: Project) -> QuerySet[Label]:
    last = project.retrainings.order_by("-id").values_list("last_label", flat=True).first() or 0
    return Label.objects.filter(COUNTS, pk__gt=last, item__project=project, item__task=Task.QUESTION)


def request_if_due(project: Project) -> None:
    after = Rules.of(project.pk).retrain_after
    if after and new_labels(project)[after - 1 :].exists():
        request(project, by=None)


@transaction.atomic
def make_live(project: Project, version: ModelVersion | None, *, by: User | None) -> None:
    versions.make_live(project, QUESTIONS, version, by=by)
    study.reorder_later(project)


def retrain(job_ids: Sequence[int]) -> dict[int, Outcome]:
    attempts = Retraining.objects.filter(job__in=job_ids).select_related("project")
    return {attempt.job_id: _train(attempt) for attempt in attempts}


def _train(attempt: Retraining) -> Outcome:
    from factcheck.nlp.quality import training

    presence.report_progress(attempt.job_id, "Gathering the labels…")
    try:
        rows = _chosen(_gather(attempt.project))
    except TooLittleData as error:
        return partial(Retraining.objects.filter(pk=attempt.pk).update, message=str(error))
    to_train, held_out = _halves(rows)
    presence.report_progress(attempt.job_id, f"Training on {len(to_train):,} questions…")
    classifier, report = training.train(to_train, held_out)
    rival, current = versions.live_classifier(attempt.project_id)
    report["rival"] = {"name": rival, **training.judge(current, held_out)}
    report["sources"] = Counter(row.source.value for row in rows)
    data = gzip.compress(b"".join(json_line(_snapshot_row(row)) for row in rows), compresslevel=6)
    new, old = report["scores"]["default"]["macro_f1"], report["rival"]["macro_f1"]

    def store() -> None:
        version = versions.add(attempt.project, QUESTIONS, weights=classifier.to_bytes(), snapshot=data, report=report)
        if new <= old:
            outcome = "so the current one stays"
        elif versions.live_classifier(attempt.project_id)[0] != rival:
            outcome = "but an admin has changed the live version since, and that choice stays"
        else:
            outcome = "so it is now live"
            make_live(attempt.project, version, by=attempt.by)
        attempt.version = version
        attempt.message = (
            f"Version {version.number} scores {new:.3f} against the current {old:.3f} on held-out claims, {outcome}."
        )
        attempt.save(update_fields=["version", "message"])

    return store


def _gather(project: Project) -> list[Row]:
    candidates = {
        Source.ANNOTATORS: ~Q(item__outcome=""),
        Source.REVIEWER: Q(item__outcome="", question__run__claim__state="reviewed"),
        Source.VERIFIER: Q(item__outcome="", item__lane=Item.Lane.MAIN),
    }
    rows: list[Row] = []
    with snapshot():
        for source, condition in candidates.items():
            found = chain.from_iterable(labels.newest_first(labels.specimens(project).filter(condition)))
            fitting = ((k.specimen, k.best[1]) for k in found if k.best and k.best[0] == source)
            rows += [
                Row(s.pk, source, s.item.lane == Item.Lane.APART, Example(s.features, label == GOOD, s.claim))
                for s, label in islice(fitting, NEWEST[source])
            ]
    return rows


def _chosen(rows: Sequence[Row]) -> list[Row]:
    """Weighted rows. People's labels must suffice alone, and annotators' are the only judge wherever they can be."""
    judges = {Source.ANNOTATORS}
    try:
        require_enough(*_halves([row for row in rows if row.source in judges]))
    except TooLittleData:
        judges.add(Source.REVIEWER)
        require_enough(*_halves([row for row in rows if row.source in judges]))
    weights: dict[Source, float] = {}
    counts, total = Counter(row.source for row in rows if not row.held_out), 0.0
    for source, weight in WEIGHTS.items():
        is_capped = source not in judges and counts[source]
        weights[source] = min(weight, WEAKER_SHARE * total / counts[source]) if is_capped else weight
        total += weights[source] * counts[source] * (source in judges)
    return [
        row._replace(example=row.example._replace(weight=weights[row.source]))
        for row in rows
        if not row.held_out or row.source in judges
    ]


def _halves(rows: Sequence[Row]) -> tuple[list[Example], list[Example]]:
    return [row.example for row in rows if not row.held_out], [row.example for row in rows if row.held_out]


def _snapshot_row(row: Row) -> dict[str, object]:
    """It holds no text, so a purged claim leaves none behind."""
    return {
        "question": row.question,
        "label": GOOD if row.example.good else labels.BAD,
        "source": row.source,
        "weight": row.example.weight,
        "held_out": row.held_out,
        "features": row.example.features,
    }


RETRAIN_QUESTIONS = Kind(RETRAIN, Queue.TRAIN, retrain, largest_batch=1, time_limit=3600)
