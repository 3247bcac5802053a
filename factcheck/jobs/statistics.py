"""How the work is going."""

import datetime
from typing import NamedTuple

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job

RATE_MINUTES = 5


class QueueStatistics(NamedTuple):
    queue: str
    waiting: int = 0
    running: int = 0
    failed: int = 0
    cancelled: int = 0
    done_last_hour: int = 0
    done_per_minute: float = 0.0  # over the last RATE_MINUTES
    waiting_since: datetime.datetime | None = None


def by_queue(jobs: QuerySet[Job]) -> list[QueueStatistics]:
    """Old finished jobs, which are nearly all of the table, are never read."""
    now = timezone.now()
    waiting = Q(state=Job.State.QUEUED)
    unfinished = (
        jobs.filter(state__in=[*Job.OPEN, *Job.STOPPED])
        .values("queue")
        .annotate(
            waiting=Count("id", filter=waiting),
            running=Count("id", filter=Q(state=Job.State.RUNNING)),
            failed=Count("id", filter=Q(state=Job.State.FAILED)),
            cancelled=Count("id", filter=Q(state=Job.State.CANCELLED)),
            waiting_since=Min("created_at", filter=waiting),
        )
    )
    recent = (
        jobs.filter(state=Job.State.DONE, finished_at__gt=now - datetime.timedelta(hours=1))
        .values("queue")
        .annotate(
            done_last_hour=Count("id"),
            done_per_minute=Count("id", filter=Q(finished_at__gt=now - datetime.timedelta(minutes=RATE_MINUTES)))
            / float(RATE_MINUTES),
        )
    )
    statistics = {queue.value: QueueStatistics(queue.value) for queue in Queue}
    for figures in [*unfinished, *recent]:
        statistics[figures["queue"]] = statistics[figures["queue"]]._replace(**figures)
    return list(statistics.values())
