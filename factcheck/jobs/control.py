"""An admin's hand on a project's jobs."""

from django.db import transaction
from django.db.models import QuerySet

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.jobs import queueing
from factcheck.jobs.models import Job


def stopped(seat: Seat) -> QuerySet[Job]:
    return seat.project.jobs.filter(state__in=Job.STOPPED).order_by("-id")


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
