"""The job that gets a claim its evidence, and then hands it on to be checked."""

from collections.abc import Sequence
from functools import cache, partial

from django.db.models import F

from factcheck.accounts.errors import Refusal
from factcheck.claims import intake
from factcheck.claims.models import Claim, Origin
from factcheck.evidence import sources
from factcheck.formats.passages import passage_record
from factcheck.formats.pointers import Pointer
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.inputs import Passage
from factcheck.nlp.isolation import isolating_failures
from factcheck.nlp.retrieval.ranking import Retriever


def find_evidence(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """A source that cannot be asked fails the job: an outage must not pass for "no evidence"."""
    indexes, outcomes = cache(sources.indexes), dict[int, Outcome]()

    def find(claim: Claim) -> Outcome:
        try:
            if claim.pointers:
                cited = sources.resolve(map(Pointer._make, claim.pointers), indexes(claim.project))
                return partial(hand_on, claim, cited, Origin.GIVEN)
            retriever = Retriever([*indexes(claim.project), *sources.outside(claim.project)], pipeline.models)
            return partial(hand_on, claim, retriever.case(claim.text, claim.date).evidence, Origin.FOUND)
        except Refusal as refusal:
            return refusal

    with working_pipeline() as pipeline:
        for claim in Claim.objects.filter(job__in=job_ids).select_related("project"):
            (outcomes[claim.job_id],) = isolating_failures(lambda one: list(map(find, one)), [claim])
    return outcomes


def hand_on(claim: Claim, evidence: Sequence[Passage], origin: Origin) -> None:
    """The check is as urgent as the search had become."""
    if Claim.objects.filter(pk=claim.pk, job=claim.job_id).update(version=F("version") + 1):
        (check,) = intake.queue_checks(claim.project, Priority(Job.objects.get(pk=claim.job_id).priority))
        found = list(map(passage_record, evidence))
        Claim.objects.filter(pk=claim.pk).update(evidence=found, origin=origin, pointers=[], job=check)


def warm_up() -> None:
    with working_pipeline() as pipeline:
        pipeline.models.reranker.relevance("bridge", ["The bridge opened."])
        pipeline.models.embedder.embed(["bridge"])


FIND_EVIDENCE = Kind(intake.FIND, Queue.SEARCH, find_evidence, warm_up, largest_batch=16)
