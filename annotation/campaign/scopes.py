"""The jobs that fill an item's knowledge scope and, when nothing else waits, get the machine's verdict from it."""

from collections.abc import Sequence
from functools import cache, partial

from annotation.campaign.making import GATHER, JUDGE
from annotation.labelling.tally import changing
from annotation.models import Item, Scope
from factcheck.evidence import sources
from factcheck.evidence.library import Library
from factcheck.formats.passages import passage_from_record, passage_record
from factcheck.jobs import queueing
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Priority
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.isolation import isolating_failures


def gather(job_ids: Sequence[int]) -> dict[int, Outcome]:
    from factcheck.nlp.retrieval.scopes import knowledge_scope

    library = cache(lambda project: Library(sources.indexes(project)))

    def fill(scope: Scope) -> Outcome:
        case, corpora = _case(scope), library(scope.item.project)
        source, statement = passage_from_record(scope.source) if scope.source else Passage(""), scope.item.statement
        date = statement.date if statement else source.date
        found = knowledge_scope(case.claim, date, corpora.indexes, pipeline.models, source.page)
        known = [passage_from_record(whole) for record in scope.passages for whole in corpora.quoted(record)]
        is_english = any(index.language == ENGLISH for index in corpora.indexes)
        return partial(_release, scope, list(dict.fromkeys([*known, *found])), is_english)

    scopes = _of_jobs(job_ids)
    with working_pipeline() as pipeline:
        return dict(
            zip(scopes, isolating_failures(lambda some: list(map(fill, some)), [*scopes.values()]), strict=True)
        )


def _release(scope: Scope, passages: Sequence[Passage], can_be_judged: bool) -> None:
    judging = None
    if can_be_judged and scope.item.statement and not scope.item.machine_verdict and scope.item.lane == Item.Lane.MAIN:
        (judging,) = queueing.enqueue(kind=JUDGE, queue=Queue.GPU, project=scope.item.project, priority=Priority.IDLE)
    if Scope.objects.filter(pk=scope.pk).update(passages=list(map(passage_record, passages)), job=judging):
        with changing(scope.pk) as item:
            item.hold = "" if item.hold == Item.Hold.PREPARING else item.hold


def judge(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """Only for the figures: no annotator ever sees it."""
    scopes = _of_jobs(job_ids)
    with working_pipeline() as pipeline:
        outcomes = isolating_failures(pipeline.verify, list(map(_case, scopes.values())))
    return {
        job: outcome
        if isinstance(outcome, Exception)
        else partial(Item.objects.filter(pk=scope.pk).update, machine_verdict=outcome.label.value)
        for (job, scope), outcome in zip(scopes.items(), outcomes, strict=True)
    }


def _of_jobs(job_ids: Sequence[int]) -> dict[int, Scope]:
    scopes = Scope.objects.filter(job__in=job_ids).select_related("item__statement", "item__project")
    return {scope.job_id: scope for scope in scopes if scope.job_id}


def _case(scope: Scope) -> Case:
    text = scope.item.statement.text if scope.item.statement else scope.source["text"]
    return Case(text, tuple(map(passage_from_record, filter(None, [scope.source, *scope.passages]))), retrieved=True)


GATHER_SCOPE = Kind(GATHER, Queue.SEARCH, gather, largest_batch=16)
JUDGE_STATEMENT = Kind(JUDGE, Queue.GPU, judge, batch_seconds=0.4)
