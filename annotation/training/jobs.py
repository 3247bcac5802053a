"""The job that retrains any of a project's models."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from annotation.models import Retraining
from annotation.questions.retraining import train_classifier
from annotation.training import attempts, lessons
from annotation.training.attempts import RETRAIN, Trained
from annotation.training.lessons import Lesson
from correction import versions
from correction.models import Trainable
from factcheck.formats.labelled import parse_labelled
from factcheck.jobs import presence
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.nlp.errors import ModelError, TooLittleData
from factcheck.nlp.quality.examples import is_held_out


def retrain(job_ids: Sequence[int]) -> dict[int, Outcome]:
    return {one.job_id: _attempt(one) for one in Retraining.objects.filter(job__in=job_ids).select_related("project")}


def _attempt(attempt: Retraining) -> Outcome:
    presence.report_progress(attempt.job_id, "Gathering the labels…")
    rival = versions.live_name(attempt.project_id, attempt.model)
    try:
        weights, rows, report = (train_classifier if attempt.model == Trainable.CLASSIFIER else _train_adapter)(attempt)
    except (TooLittleData, ModelError) as error:  # waiting for a base that cannot be had would block the queue
        return partial(attempts.end, attempt, str(error))
    return partial(attempts.conclude, attempt, rival, weights, attempts.packed(rows), report)


def _train_adapter(attempt: Retraining) -> Trained:
    given = attempt.given or {}
    if "rows" in given:
        found = [Lesson(parse_labelled(row), {"source": "file", "row": n}) for n, row in enumerate(given["rows"], 1)]
    else:
        found = lessons.of_desk(attempt.project, attempt.model)
    validation = list(map(parse_labelled, given["validation"]))
    with working_pipeline(attempt.project) as pipeline:
        from factcheck.nlp.training.trial import Trial

        progress = partial(presence.report_progress, attempt.job_id)
        trial = Trial(pipeline, progress, **given["options"])
    adapter, report = trial.run(attempt.model, [lesson.row for lesson in found], validation)
    rows = (
        {**origin, "label": row.label, "held_out": not validation and is_held_out(row.case.claim)}
        for row, origin in found
    )
    sources = Counter(lesson.origin["source"] for lesson in found)
    return Trained(adapter.to_bytes(), rows, report | {"sources": sources})


RETRAIN_MODEL = Kind(RETRAIN, Queue.TRAIN, retrain, largest_batch=1, time_limit=24 * 3600)
