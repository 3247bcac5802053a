"""The jobs that run the models. Only a worker ever calls into them, so only a worker imports torch."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, cast

from django.db.models import F

from correction import runs, versions
from correction.models import Proposal
from correction.reviews import CHECK_WORDING
from factcheck.claims.intake import CHECK
from factcheck.claims.models import Claim
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.nlp.inputs import Case
from factcheck.nlp.isolation import isolating_failures
from factcheck.nlp.methods import DEFAULT
from factcheck.nlp.results import Result


def warm_up() -> None:
    with working_pipeline() as pipeline:
        pipeline.warm_up()


def check_claims(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """Project by project, since each may have its own models."""
    claims = Claim.objects.filter(job__in=job_ids).select_related("project").order_by("project_id")
    outcomes: dict[int, Outcome] = {}
    for project, group in groupby(claims, lambda claim: claim.project):
        batch, (tuning, names) = list(group), versions.in_use(project)
        with working_pipeline() as pipeline:
            results = isolating_failures(pipeline.tuned(tuning).check, [claim.case for claim in batch])
            setup = pipeline.describe()
        setup["models"] |= names
        for claim, result in zip(batch, results, strict=True):
            store = result if isinstance(result, Exception) else partial(hand_to_reviewers, claim, result, setup)
            outcomes[claim.job_id] = store
    return outcomes


def hand_to_reviewers(claim: Claim, result: Result, setup: dict[str, Any]) -> None:
    if Claim.objects.filter(pk=claim.pk, job=claim.job_id).update(
        state=Claim.State.TO_REVIEW,
        verdict=result.verdict.value,
        correction=result.correction or "",
        has_correction=bool(result.correction),
        is_unsure=result.is_unsure,
        version=F("version") + 1,
    ):
        runs.store(claim, result, method=DEFAULT, setup=setup)


def check_wordings(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """Hold reviewers' own corrections against the evidence that they were shown."""
    proposals = Proposal.objects.filter(job__in=job_ids).select_related("run__claim__project")
    outcomes: dict[int, Outcome] = {}
    for project, group in groupby(proposals.order_by("run__claim__project_id"), lambda one: one.run.claim.project):
        batch = list(group)
        cited = runs.cited_by({proposal.run_id for proposal in batch})
        with working_pipeline(project) as pipeline:
            judgements = isolating_failures(pipeline.verify, [Case(one.text, cited[one.run_id]) for one in batch])
        for proposal, found in zip(batch, judgements, strict=True):
            store = found if isinstance(found, Exception) else runs.verdict_of(found, proposal.run_id, proposal).save
            outcomes[cast(int, proposal.job_id)] = store
    return outcomes


CHECK_CLAIM = Kind(CHECK, Queue.GPU, check_claims, warm_up, batch_seconds=4)
CHECK_EDIT = Kind(CHECK_WORDING, Queue.GPU, check_wordings)
