"""An admin's hand on a project's jobs."""

from django.db import transaction
from django.db.models import QuerySet

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.paging import Place
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import HAS_STOPPED, Job


def stopped(seat: Seat) -> QuerySet[Job]:
    return seat.project.jobs.filter(HAS_STOPPED).annotate(place=Place()).order_by("-place")


def next_up(seat: Seat, count: int) -> list[Job]:
    """Those that are running, and then the first in line."""
    jobs = seat.project.jobs.select_related("claim").order_by("priority", "id")
    heads = [job for state in Job.OPEN for queue in Queue for job in jobs.filter(state=state, queue=queue)[:count]]
    return sorted(heads, key=lambda job: (job.state != Job.State.RUNNING, job.priority, job.pk))[:count]


@transaction.atomic
def retry(seat: Seat, job_id: int | None = None) -> int:
    """One failed or cancelled job, or all of them."""
    count = queueing.retry(_chosen(seat, job_id))
    audit.record("retried jobs", by=seat.user, project=seat.project, detail=str(count))
    return count


@transaction.atomic
def cancel(seat: Seat, job_id: int | None = None) -> int:
    """One waiting or running job, or all of them. Their claims stay, and can be retried."""
    count = queueing.cancel(_chosen(seat, job_id))
    audit.record("cancelled jobs", by=seat.user, project=seat.project, detail=str(count))
    return count


def _chosen(seat: Seat, job_id: int | None) -> QuerySet[Job]:
    return seat.project.jobs.all() if job_id is None else seat.project.jobs.filter(pk=job_id)
