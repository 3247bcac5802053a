"""Measuring the pipeline: against known truth, and by what reviewers made of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Count, Max

from annotation.models import Evaluation
from annotation.training import lessons
from correction import reviews, runs
from correction.models import Decision, Run, Withdrawal
from factcheck.accounts import audit, projects
from factcheck.accounts.access import Seat
from factcheck.accounts.database import snapshot
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.formats.fields import parse_text
from factcheck.formats.labelled import labelled_record, parse_labelled
from factcheck.jobs import presence, queueing
from factcheck.jobs.inference import pipeline_of, working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.evaluation.corrections import evaluate
from factcheck.nlp.inputs import Case
from factcheck.nlp.methods import METHODS
from factcheck.nlp.results import Label, Labelled

EVALUATE = "evaluate"
MOST_CLAIMS = 2_000  # for a job; the command has no limit
REVIEWED = "the reviewed claims"
NOTHING_REVIEWED = "No claim has been reviewed as true or false yet. Review some, or give a labelled claim file."


def measure(
    rows: Sequence[Labelled], project: Project | None, methods: Sequence[str], progress: Callable[[int], object]
) -> dict[str, Any]:
    """With the project's own models, where there is a project."""
    decided = [row for row in rows if row.label is not Label.NOT_ENOUGH_INFO]
    if not decided:
        raise Refusal("The tables need claims labelled SUPPORTS or REFUTES, and there are none.")
    if not any(row.case.evidence for row in decided):
        raise Refusal("The claims have no evidence of their own to be checked against.")
    return evaluate(decided, partial(pipeline_of(project).compare, methods=methods), progress)


def reviewed_claims(project: Project) -> list[Labelled]:
    """The newest. The reviewer's verdict is the truth, and only a wording of their own is a reference."""
    decided = reviews.standing().filter(claim__project=project).exclude(verdict=Label.NOT_ENOUGH_INFO)
    return [
        Labelled(
            Case(review.claim.text, runs.cited(review.run_id)),
            Label(review.verdict),
            review.proposal.text if review.proposal and review.decision == Decision.EDITED else "",
        )
        for review in decided.select_related("claim").order_by("-id")[:MOST_CLAIMS]
    ]


@snapshot()
def acceptance(project: Project) -> list[dict[str, Any]]:
    """What reviewers did with proposed corrections, for each set of models that proposed them; the newest first."""
    proposed = project.reviews.filter(proposed_by__gt="")
    counts, newest = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for models, decision, count, run in proposed.values_list("proposed_by", "decision").annotate(
        count=Count("*"), newest=Max("run")
    ):
        counts[models][decision] = count
        newest[models] = max(newest[models], run)
    # Taking the few undone decisions away is quicker than asking of each decision whether it stands.
    undone = Withdrawal.objects.values_list("review__project", "review__proposed_by", "review__decision")
    for project_id, models, decision, count in undone.annotate(count=Count("*")):
        counts[models][decision] -= count * (project_id == project.pk)
    setups = dict(Run.objects.filter(pk__in=newest.values()).values_list("pk", "setup"))
    return [
        {
            "models": setups[run].get("models", {}),
            "proposed": decisions.total(),
            "accepted": decisions[Decision.ACCEPTED],
            "edited": decisions[Decision.EDITED],
            "rejected": decisions[Decision.REJECTED] + decisions[Decision.OVERRIDDEN],
            "acceptance_rate": decisions[Decision.ACCEPTED] / decisions.total(),
        }
        for models, run in newest.most_common()
        if (decisions := counts[models]).total()
    ]


def request(seat: Seat, file: Any = None) -> Evaluation:
    """On an uploaded claim file, or else on the project's reviewed claims."""
    rows = list(map(labelled_record, lessons.uploaded(file, MOST_CLAIMS, "use `factcheck evaluate`"))) if file else None
    if (
        not file
        and not reviews.standing().filter(claim__project=seat.project).exclude(verdict=Label.NOT_ENOUGH_INFO)[:1]
    ):
        raise Refusal(NOTHING_REVIEWED)
    source = parse_text(file.name, "the file's name", 255) if file else REVIEWED
    with transaction.atomic():
        projects.lock(seat.project)
        if same := seat.project.evaluations.filter(source=source, job__state__in=Job.OPEN).first():
            return same
        (job,) = queueing.enqueue(kind=EVALUATE, queue=Queue.TRAIN, project=seat.project, priority=Priority.BULK)
        audit.record("asked for an evaluation", by=seat.user, project=seat.project)
        return seat.project.evaluations.create(job=job, source=source, rows=rows)


def run(job_ids: Sequence[int]) -> dict[int, Outcome]:
    return {evaluation.job_id: _run(evaluation) for evaluation in Evaluation.objects.filter(job__in=job_ids)}


def _run(evaluation: Evaluation) -> Outcome:
    rows = list(map(parse_labelled, evaluation.rows)) if evaluation.rows else reviewed_claims(evaluation.project)

    def progress(done: int) -> None:
        presence.report_progress(evaluation.job_id, f"{done:,} of {len(rows):,} claims measured…")

    progress(0)
    with working_pipeline():
        report = measure(rows, evaluation.project, METHODS, progress)
    return partial(Evaluation.objects.filter(pk=evaluation.pk).update, report=report, rows=None)


EVALUATE_METHODS = Kind(EVALUATE, Queue.TRAIN, run, largest_batch=1, time_limit=6 * 3600)
