"""Which claims a reviewer sees, and which comes next."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, User
from factcheck.claims.intake import FIND
from factcheck.claims.models import Claim
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job

# For this long after someone opens a claim, colleagues are steered to other ones.
COURTESY = timedelta(minutes=5)
MOST_SEARCH_WORDS = 10
STATUSES = {
    "to_review": Q(state=Claim.State.TO_REVIEW),
    "reviewed": Q(state=Claim.State.REVIEWED),
    "checking": Q(state=Claim.State.UNCHECKED, job__state__in=Job.OPEN),
    "failed": Q(state=Claim.State.UNCHECKED, job__state=Job.State.FAILED),
    "cancelled": Q(state=Claim.State.UNCHECKED, job__state=Job.State.CANCELLED),
}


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
    claims = seat.project.claims.filter(STATUSES.get(filters.status, Q()))
    exact = {"verdict": filters.verdict, "owner": filters.owner, "upload": filters.upload}
    claims = claims.filter(**{name: value for name, value in exact.items() if value})
    if filters.has_correction is not None:
        claims = claims.exclude(correction="") if filters.has_correction else claims.filter(correction="")
    for word in filters.q.split()[:MOST_SEARCH_WORDS]:
        claims = claims.filter(
            Q(text__icontains=word) | Q(correction__icontains=word) | Q(speaker__icontains=word) | Q(reference=word)
        )
    if filters.mine:
        unfinished = claims if filters.status else claims.exclude(state=Claim.State.REVIEWED)
        return unfinished.filter(owner=seat.user).order_by(F("deadline").asc(nulls_last=True), "id")
    return claims.order_by("id" if filters.status in ("to_review", "checking") else "-id")


def next_after(claim: Claim, seat: Seat, filters: Filters) -> Claim | None:
    """The next claim to review in the same view, going round again to any that were skipped."""
    waiting = matching(seat, filters).filter(state=Claim.State.TO_REVIEW).exclude(pk=claim.pk)
    if filters.mine:
        later = Q(deadline=claim.deadline, pk__gt=claim.pk)
        if claim.deadline:
            later |= Q(deadline__gt=claim.deadline) | Q(deadline=None)
    else:
        later = Q(pk__gt=claim.pk) if filters.status == "to_review" else Q(pk__lt=claim.pk)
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
    searching = project.jobs.filter(state__in=Job.OPEN, kind=FIND).exists()
    return presence.hold_up(Queue.GPU) or (presence.hold_up(Queue.SEARCH) if searching else None)
