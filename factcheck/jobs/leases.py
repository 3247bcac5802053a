"""A job's passage from queued to finished. Every step is one guarded UPDATE, timed by the database's clock."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile
from uuid import UUID, uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from factcheck.accounts.errors import Refusal
from factcheck.jobs.kinds import Kind, kinds
from factcheck.jobs.models import Job

LEASE = timedelta(seconds=settings.LEASE_SECONDS)
RENEW_SECONDS = settings.LEASE_SECONDS / 5
MOST_ATTEMPTS = 4
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Batch:
    kind: Kind
    ids: list[int]
    lease: UUID

    @property
    def held(self) -> QuerySet[Job]:
        return Job.objects.filter(pk__in=self.ids, lease=self.lease, state=Job.State.RUNNING)


def waiting(queue: str) -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, queue=queue)


def take(queue: str, size: Callable[[Kind], int]) -> Batch | None:
    """Lease the first job in line, with those like it that follow."""
    line = waiting(queue).order_by("priority", "id")
    if (kind_name := line.values_list("kind", flat=True).first()) is None:
        return None
    with transaction.atomic():
        jobs = list(line.select_for_update(skip_locked=True)[: size(kinds()[kind_name])])
        if not jobs:
            return None
        first, *rest = jobs
        # A job that was interrupted runs alone: if it is what kills workers, it takes no other job down again.
        alike = takewhile(
            lambda job: (
                (job.kind, job.priority) == (first.kind, first.priority) and job.attempts == first.attempts == 0
            ),
            rest,
        )
        batch = Batch(kinds()[first.kind], [first.pk, *(job.pk for job in alike)], uuid4())
        Job.objects.filter(pk__in=batch.ids).update(  # they are locked; asking again for the queue would read all of it
            state=Job.State.RUNNING, lease=batch.lease, leased_until=Now() + LEASE, attempts=F("attempts") + 1
        )
    return batch


def renew(batch: Batch) -> None:
    batch.held.update(leased_until=Now() + LEASE)


def give_back(batch: Batch) -> None:
    """As if it had never been taken."""
    batch.held.update(state=Job.State.QUEUED, attempts=F("attempts") - 1)


@transaction.atomic
def finish(job_id: int, store: Callable[[], object]) -> None:
    """The first worker to finish stores the result, even one whose lease ran out; any other drops its own."""
    if Job.objects.filter(pk=job_id, state__in=Job.OPEN).update(state=Job.State.DONE, finished_at=Now(), error=""):
        store()


def fail(batch: Batch, job_id: int, error: Exception) -> None:
    words = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
    message = words.encode(errors="replace").decode().replace("\0", "")[:1000]
    batch.held.filter(pk=job_id).update(state=Job.State.FAILED, finished_at=Now(), error=message)


def sweep() -> None:
    """Put back the jobs of workers that died, or fail those that have had all their attempts."""
    lapsed = Job.objects.filter(state=Job.State.RUNNING, leased_until__lt=Now())
    if not lapsed.exists():
        return
    error = f"The worker stopped each of the {MOST_ATTEMPTS} times that it tried this."
    failed = lapsed.filter(attempts__gte=MOST_ATTEMPTS).update(state=Job.State.FAILED, finished_at=Now(), error=error)
    resumed = lapsed.filter(attempts__lt=MOST_ATTEMPTS).update(state=Job.State.QUEUED)
    logger.warning("Leases ran out: %d jobs queued again, %d failed.", resumed, failed)
