"""Training the question classifier on a project's labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from django.db.models import Q, QuerySet

from annotation.models import Item, Label, Retraining, Rules, Task
from annotation.models.labelling import COUNTS
from annotation.questions import labels
from annotation.questions.labels import GOOD, Source
from annotation.training import attempts
from annotation.training.attempts import Trained
from correction import versions
from correction.models import Trainable
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project
from factcheck.jobs import presence
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.quality.examples import Example, require_enough

WEIGHTS = {Source.ANNOTATORS: 1.0, Source.REVIEWER: 0.5, Source.VERIFIER: 0.2}
NEWEST = {Source.ANNOTATORS: 50_000, Source.REVIEWER: 5_000, Source.VERIFIER: 2_000}  # how many of each are used
WEAKER_SHARE = 0.5  # each weaker source together weighs at most this much of the better ones


class Row(NamedTuple):
    question: int
    source: Source
    held_out: bool
    example: Example


def new_labels(project: Project) -> QuerySet[Label]:
    earlier = project.retrainings.filter(model=Trainable.CLASSIFIER)
    last = earlier.order_by("-id").values_list("last_label", flat=True).first() or 0
    return Label.objects.filter(COUNTS, pk__gt=last, project=project, task=Task.QUESTION)


def request_if_due(project: Project) -> None:
    after = Rules.of(project.pk).retrain_after
    if after and new_labels(project)[after - 1 :].exists():
        attempts.request(project, Trainable.CLASSIFIER, by=None)


def train_classifier(attempt: Retraining) -> Trained:
    from factcheck.nlp.quality import training

    rows = _chosen(_gather(attempt.project))
    to_train, held_out = _halves(rows)
    presence.report_progress(attempt.job_id, f"Training on {len(to_train):,} questions…")
    classifier, report = training.train(to_train, held_out)
    report["rival"] = training.judge(versions.live_classifier(attempt.project_id), held_out)
    report["sources"] = Counter(row.source.value for row in rows)
    return Trained(classifier.to_bytes(), map(_snapshot_row, rows), report)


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
    return {
        "question": row.question,
        "label": GOOD if row.example.good else labels.BAD,
        "source": row.source,
        "weight": row.example.weight,
        "held_out": row.held_out,
        "features": row.example.features,
    }
