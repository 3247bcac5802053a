"""The jobs that embed precedents and search them. Only a worker calls into them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Q, QuerySet

from factcheck.claims.models import Claim
from factcheck.jobs import presence
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Job
from factcheck.matching import precedents
from factcheck.matching.models import Lookup, Match, Precedent
from factcheck.nlp.download import identify
from factcheck.nlp.matching import ranking
from factcheck.nlp.matching.memory import Memory, Stored

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

MOST_SHOWN = 5
EMBEDDED_WHILE_WAITING = 64
ROWS_AT_ONCE = 500
PROJECTS_REMEMBERED = 8


@dataclass
class Remembered:
    memory: Memory = field(default_factory=Memory)
    among: str = ""


def look_up(job_ids: Sequence[int]) -> dict[int, Outcome]:
    outcomes: dict[int, Outcome] = {}
    with working_pipeline() as pipeline:
        for lookup in Lookup.objects.filter(job__in=job_ids).select_related("claim__project"):
            claim = lookup.claim
            # Claims that were reviewed a moment ago must be found. An import has a job of its own.
            if _embed_some(claim.project_id, EMBEDDED_WHILE_WAITING, pipeline.models) == EMBEDDED_WHILE_WAITING:
                precedents.embed_later(claim.project)
            known = _recall(claim, _embedder(pipeline.models))
            (matches,) = ranking.find_matches([claim.text], known.memory, partial(_texts, claim), pipeline.models)
            close = [match for match in matches if match.is_close][:MOST_SHOWN]
            outcomes[lookup.job_id] = partial(_store, lookup, close, known.among)
    return outcomes


def embed(job_ids: Sequence[int]) -> dict[int, Outcome]:
    """Each step is stored as it is done, so after a crash the job goes on where it stopped."""
    with working_pipeline() as pipeline:
        for job in Job.objects.filter(pk__in=job_ids):
            done, total = 0, _unembedded(job.project_id, pipeline.models).count()
            while count := _embed_some(job.project_id, ROWS_AT_ONCE, pipeline.models):
                done += count
                presence.report_progress(job.pk, f"{done:,} of {max(done, total):,} ready to be matched…")
    return {}


def _embedder(models: "Toolkit") -> str:
    return identify(models.names.similarity)


def _unembedded(project_id: int, models: "Toolkit") -> QuerySet[Precedent]:
    """Or embedded by another model. Two ranges, since "not equal" would read the whole index."""
    name = _embedder(models)
    return Precedent.objects.filter(Q(project=project_id, embedder__lt=name) | Q(project=project_id, embedder__gt=name))


def _embed_some(project_id: int, limit: int, models: "Toolkit") -> int:
    newest = list(_unembedded(project_id, models).order_by("-id").values_list("id", flat=True)[:limit])
    texts = dict(Precedent.objects.filter(pk__in=newest).order_by("id").values_list("id", "text"))
    vectors = ranking.vectors_of(list(texts.values()), models)
    if texts:
        with transaction.atomic():
            for key, vector in zip(texts, vectors, strict=True):
                Precedent.objects.filter(pk=key).update(vector=vector, embedder=_embedder(models))
    return len(texts)


@lru_cache(PROJECTS_REMEMBERED)
def _remembered(*project_and_embedder: object) -> Remembered:
    return Remembered()


def _recall(claim: Claim, embedder: str) -> Remembered:
    """This worker's copy of the project's precedents, after reading only what has changed."""
    known = _remembered(claim.project_id, claim.project.created_at, embedder)
    if known.among != (among := precedents.state_of(claim.project_id)):
        stored = set(claim.project.precedents.filter(embedder=embedder).values_list("id", flat=True))
        held = set(known.memory.keys.tolist())
        known.memory.update(_rows(sorted(stored - held)), held - stored)
        known.among = among
    return known


def _rows(keys: list[int]) -> Iterator[Stored]:
    for start in range(0, len(keys), ROWS_AT_ONCE):
        rows = Precedent.objects.filter(pk__in=keys[start : start + ROWS_AT_ONCE])
        yield from map(Stored._make, rows.values_list("id", "text", "vector"))


def _texts(claim: Claim, keys: Collection[int]) -> dict[int, str]:
    return dict(claim.project.precedents.filter(pk__in=keys).exclude(claim=claim).values_list("id", "text"))


def _store(lookup: Lookup, matches: list[ranking.Match], among: str) -> None:
    if Lookup.objects.filter(pk=lookup.pk, job=lookup.job_id).update(among=among):
        lookup.matches.all().delete()
        present = set(Precedent.objects.filter(pk__in=[match.key for match in matches]).values_list("id", flat=True))
        Match.objects.bulk_create(
            Match(lookup=lookup, precedent_id=match.key, score=match.score) for match in matches if match.key in present
        )


FIND_PRECEDENTS = Kind(precedents.LOOK_UP, Queue.SEARCH, look_up)
EMBED_PRECEDENTS = Kind(precedents.EMBED, Queue.INDEX, embed, largest_batch=1, time_limit=24 * 60 * 60)
