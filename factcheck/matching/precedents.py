"""What a claim's page shows under "Checked before". It is looked up when someone asks, so bulk work pays nothing."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Max

from factcheck.accounts.models import Project
from factcheck.claims.models import Claim
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.matching.models import Lookup, Match, Precedent
from factcheck.nlp.matching.sameness import difference, readable

LOOK_UP, EMBED = "find_precedents", "embed_precedents"


class Found(NamedTuple):
    precedent: Precedent
    difference: str  # why it is another claim, however alike


class Findings(NamedTuple):
    job: Job | None  # none: the project has nothing to look in
    matches: list[Found]

    @property
    def status(self) -> str:
        if self.job is None:
            return Job.State.DONE
        return "searching" if self.job.is_open else self.job.state


def remember(claim: Claim) -> None:
    """In the transaction that records a review."""
    Precedent.objects.create(project_id=claim.project_id, claim=claim, text=claim.text)


def forget(claim: Claim) -> None:
    Precedent.objects.filter(claim=claim).delete()


def checked_before(claim: Claim, priority: Priority) -> Findings:
    """Search, unless the last search still holds."""
    if not Precedent.objects.filter(project=claim.project_id).exclude(claim=claim).exists():
        return Findings(None, [])
    if _is_stale(claim):
        with transaction.atomic():
            if Claim.objects.select_for_update(no_key=True).filter(pk=claim.pk).values("pk") and _is_stale(claim):
                _search_again(claim, priority)
    return findings(claim)


def findings(claim: Claim) -> Findings:
    """Those that say the same come first."""
    lookup = Lookup.objects.filter(claim=claim, revision=claim.revision).select_related("job").first()
    matches = Match.objects.filter(lookup=lookup).select_related("precedent__claim").order_by("-score", "id")
    found = [Found(m.precedent, difference(readable(claim.text), readable(m.precedent.text))) for m in matches]
    return Findings(lookup.job if lookup else None, sorted(found, key=lambda one: bool(one.difference)))


def state_of(project_id: int) -> str:
    """It changes whenever a precedent is added, removed or embedded."""
    groups = Precedent.objects.filter(project=project_id).values_list("embedder").annotate(Count("id"), Max("id"))
    return " ".join(f"{count}:{newest}{'' if embedder else '?'}" for embedder, count, newest in sorted(groups))[:100]


def embed_later(project: Project) -> None:
    """A job that is already running may have passed the newest rows, so only a waiting one will do."""
    if not project.jobs.filter(kind=EMBED, queue=Queue.INDEX, state=Job.State.QUEUED).exists():
        queueing.enqueue(kind=EMBED, queue=Queue.INDEX, project=project, priority=Priority.BULK)


def _is_stale(claim: Claim) -> bool:
    lookup = Lookup.objects.filter(claim=claim, revision=claim.revision).select_related("job").first()
    if lookup is None or lookup.job.state == Job.State.CANCELLED:
        return True
    return not lookup.job.is_open and lookup.among != state_of(claim.project_id)


def _search_again(claim: Claim, priority: Priority) -> None:
    earlier = Lookup.objects.filter(claim=claim).first()
    if earlier and earlier.revision != claim.revision:
        earlier.matches.all().delete()
    (job,) = queueing.enqueue(kind=LOOK_UP, queue=Queue.SEARCH, project=claim.project, priority=priority)
    Lookup(claim=claim, job=job, revision=claim.revision, among=state_of(claim.project_id)).save()
    if earlier:
        Job.objects.filter(pk=earlier.job_id).delete()
