"""How the work is going."""

import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority

RATE_MINUTES = 5


class QueueStatistics(NamedTuple):
    queue: str
    waiting: int
    running: int
    failed: int
    cancelled: int
    done_last_hour: int
    done_per_minute: float  # over the last RATE_MINUTES
    waiting_since: datetime.datetime | None


def by_queue(jobs: QuerySet[Job]) -> list[QueueStatistics]:
    """Old finished jobs, which are nearly all of the table, are never read."""
    return [_of_queue(queue.value, jobs.filter(queue=queue)) for queue in Queue]


def _of_queue(queue: str, jobs: QuerySet[Job]) -> QueueStatistics:
    """Each figure is the length of one stretch of an index, which is counted far sooner than it is grouped."""

    def done_within(minutes: int) -> int:
        since = timezone.now() - datetime.timedelta(minutes=minutes)
        return jobs.filter(state=Job.State.DONE, finished_at__gt=since).count()

    waiting = jobs.filter(state=Job.State.QUEUED)
    line = waiting.order_by("priority", "id").values_list("created_at", flat=True)
    firsts = (line.filter(priority__gte=priority).first() for priority in Priority)
    return QueueStatistics(
        queue,
        waiting.count(),
        running=jobs.filter(state=Job.State.RUNNING).count(),
        failed=jobs.filter(state=Job.State.FAILED).count(),
        cancelled=jobs.filter(state=Job.State.CANCELLED).count(),
        done_last_hour=done_within(60),
        done_per_minute=done_within(RATE_MINUTES) / RATE_MINUTES,
        waiting_since=min(filter(None, firsts), default=None),
    )
