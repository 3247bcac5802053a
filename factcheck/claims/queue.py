"""Which claims a reviewer sees, and which comes next."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from factcheck.accounts.access import Seat
from factcheck.accounts.bulk import among
from factcheck.accounts.models import Project, User
from factcheck.accounts.paging import Place
from factcheck.claims import search
from factcheck.claims.intake import FIND
from factcheck.claims.models import Claim
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job

# For this long after someone opens a claim, colleagues are steered to other ones.
COURTESY = timedelta(minutes=5)
FEW_JOBS = 10_000
# An unchecked claim's status is its job's.
JOB_STATES = {"checking": Job.OPEN, "failed": [Job.State.FAILED], "cancelled": [Job.State.CANCELLED]}
STATUSES = ["to_review", "reviewed", *JOB_STATES]


@dataclass(frozen=True)
class Filters:
    status: str = ""
    verdict: str = ""
    has_correction: bool | None = None
    mine: bool = False
    owner: int | None = None
    upload: int | None = None
    q: str = ""


def matching(seat: Seat, filters: Filters) -> QuerySet[Claim]:
    """Work to do comes oldest first, one's own by deadline, and everything else newest first."""
    exact = {"verdict": filters.verdict, "owner": filters.owner, "upload": filters.upload}
    claims = with_status(seat.project, filters.status).filter(**{name: value for name, value in exact.items() if value})
    if filters.has_correction is not None:
        claims = claims.filter(has_correction=filters.has_correction)
    if filters.mine:
        claims = claims.filter(owner=seat.user)
        claims = claims if filters.status else claims.filter(state__in=[Claim.State.UNCHECKED, Claim.State.TO_REVIEW])
    found = search.narrow(claims, seat.project, filters.q)
    if filters.mine:
        return found.order_by(F("deadline").asc(nulls_last=True), "id")
    return found.order_by("place" if filters.status in ("to_review", "checking") else "-place")


def with_status(project: Project, status: str) -> QuerySet[Claim]:
    claims: QuerySet[Claim] = project.claims.annotate(place=Place()).order_by("place")
    if status not in JOB_STATES:
        return claims.filter(state=status) if status else claims
    unchecked, states = claims.filter(state=Claim.State.UNCHECKED), JOB_STATES[status]
    if any(project.jobs.filter(state=state).order_by(Place())[FEW_JOBS:].values("pk")[:1] for state in states):
        job_state = Subquery(Job.objects.filter(pk=OuterRef("job")).values("state"))  # a join would be sorted whole
        return unchecked.alias(job_state=job_state).filter(job_state__in=states)
    # Three failures are not looked for among a million claims.
    numbers = project.jobs.filter(state__in=states).values_list("claim", flat=True)
    return among(unchecked, "pk", list(filter(None, numbers)))


def next_after(claim: Claim, seat: Seat, filters: Filters) -> Claim | None:
    """The next claim to review in the same view, going round again to any that were skipped."""
    waiting = matching(seat, filters).filter(state=Claim.State.TO_REVIEW).exclude(pk=claim.pk)
    if filters.mine:
        later = Q(deadline=claim.deadline, pk__gt=claim.pk)
        if claim.deadline:
            later |= Q(deadline__gt=claim.deadline) | Q(deadline=None)
    else:
        later = Q(place__gt=claim.pk) if filters.status == "to_review" else Q(place__lt=claim.pk)
        free = Q(opened_by=None) | Q(opened_by=seat.user) | Q(opened_at__lt=timezone.now() - COURTESY)
        waiting = waiting.filter(free, Q(owner=None) | Q(owner=filters.owner or seat.user))
    return waiting.filter(later).first() or waiting.first()


def open_for(claim: Claim, user: User) -> User | None:
    """Note who is looking at a claim. If a colleague already is, return them."""
    if claim.state != Claim.State.TO_REVIEW:
        return None
    if claim.opened_by_id != user.pk and claim.opened_at and claim.opened_at > timezone.now() - COURTESY:
        return claim.opened_by
    Claim.objects.filter(pk=claim.pk).update(opened_by=user, opened_at=timezone.now())
    return None


def hold_up(project: Project) -> str | None:
    """Why the project's unchecked claims are not moving, if that is so."""
    searching = project.jobs.filter(state__in=Job.OPEN, queue=Queue.SEARCH, kind=FIND).exists()
    return presence.hold_up(Queue.GPU) or (presence.hold_up(Queue.SEARCH) if searching else None)
