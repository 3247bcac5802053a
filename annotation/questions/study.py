"""The job that readies a run's questions for annotators and for training. It waits until no claim does."""

from collections.abc import Sequence
from functools import partial
from random import random

from django.db.models import F, Prefetch

from annotation.models import Item, Rules, Specimen, Task
from correction import versions
from correction.models import OF_THE_CLAIM, Question, Run, Verdict
from correction.runs import STUDY
from factcheck.accounts.models import Project
from factcheck.jobs import presence, queueing
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.isolation import isolating_failures
from factcheck.nlp.quality.classifier import uncertainty
from factcheck.nlp.quality.examples import is_held_out
from factcheck.nlp.quality.features import Asked
from factcheck.nlp.quality.study import Study, study

REORDER = "reorder_questions"
ITEMS_AT_ONCE = 500


def study_questions(job_ids: Sequence[int]) -> dict[int, Outcome]:
    runs = list(
        Run.objects.filter(study__in=job_ids, claim__job=F("job"))  # not those that a new check has replaced
        .select_related("claim")
        .prefetch_related(
            Prefetch("questions", Question.objects.select_related("pair").order_by("rank")),
            Prefetch("verdicts", Verdict.objects.filter(OF_THE_CLAIM)),
        )
    )
    asked = [
        Asked(run.claim.text, run.read, [q.pair.plain for q in run.questions.all()], run.verdicts.all()[0].judgement)
        for run in runs
    ]
    with working_pipeline() as pipeline:
        outcomes = isolating_failures(partial(study, models=pipeline.models), asked)
    return {
        run.study_id: outcome if isinstance(outcome, Exception) else partial(offer, run, outcome)
        for run, outcome in zip(runs, outcomes, strict=True)
        if run.study_id
    }


def offer(run: Run, studies: Sequence[Study]) -> None:
    """Put the run's questions in line, in place of the claim's earlier ones that nobody has been handed."""
    claim, verdict = run.claim, run.verdicts.get(proposal=None).label
    earlier = Specimen.objects.filter(question__run__claim=claim)
    earlier.filter(item__assignments=None).delete()
    known = set(earlier.values_list("claim", "question__text", "question__run__read"))
    qualities = versions.live_classifier(claim.project_id).rate([one.features for one in studies])
    wanted, apart = Rules.of(claim.project_id).labels_per_question, is_held_out(claim.text)
    for question, (features, outcome), quality in zip(run.questions.order_by("rank"), studies, qualities, strict=True):
        if run.read and (claim.text, question.text, run.read) not in known:  # with no evidence there is little to rate
            draw = random() if apart else uncertainty(quality)
            Item.objects.create(
                project_id=claim.project_id,
                task=Task.QUESTION,
                specimen=Specimen.objects.create(
                    question=question, claim=claim.text, features=features, verdict=verdict, outcome=outcome
                ),
                wanted=wanted,
                lane=Item.Lane.APART if apart else Item.Lane.MAIN,
                draw=draw,
                priority=draw,
            )


def reorder_later(project: Project) -> None:
    queueing.enqueue(kind=REORDER, queue=Queue.TRAIN, project=project, priority=Priority.BULK)


def reorder(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """Another classifier is live, and it is unsure of other questions."""
    for job in Job.objects.filter(pk__in=job_ids):
        classifier = versions.live_classifier(job.project_id)
        items = Item.objects.filter(project=job.project_id, task=Task.QUESTION, lane=Item.Lane.MAIN)
        items = items.filter(votes__lt=F("wanted"))
        last = 0
        while rows := list(
            items.filter(pk__gt=last).order_by("pk").values_list("pk", "specimen__features")[:ITEMS_AT_ONCE]
        ):
            presence.report_progress(job.pk, "Putting the questions in a new order…")
            draws = map(uncertainty, classifier.rate([features for _, features in rows]))
            changed = [Item(pk=pk, draw=draw, priority=draw) for (pk, _), draw in zip(rows, draws, strict=True)]
            Item.objects.bulk_update(changed, ["draw", "priority"])
            last = rows[-1][0]
    return {}


STUDY_QUESTIONS = Kind(STUDY, Queue.GPU, study_questions, batch_seconds=0.4)
REORDER_QUESTIONS = Kind(REORDER, Queue.TRAIN, reorder, time_limit=3 * 3600)
