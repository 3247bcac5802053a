"""Putting jobs in line, and taking them out again."""

from collections.abc import Sequence
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now

from factcheck.accounts import bulk
from factcheck.accounts.models import Project
from factcheck.jobs import broker
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority


def enqueue(*, kind: str, queue: Queue, project: Project, priority: Priority, count: int = 1) -> list[Job]:
    """Call it in the transaction that stores the jobs' subjects, so that no worker sees one without the other."""
    if count:
        transaction.on_commit(partial(broker.wake, queue.value))
    return Job.objects.bulk_create(
        Job(project=project, kind=kind, queue=queue, priority=priority) for _ in range(count)
    )


def enqueue_ids(*, kind: str, queue: Queue, project: Project, priority: Priority, count: int) -> Sequence[int]:
    """As `enqueue`, for thousands."""
    if count:
        transaction.on_commit(partial(broker.wake, queue.value))
    return bulk.insert(Job(project=project, kind=kind, queue=queue, priority=priority), [{}] * count)


def hurry(jobs: QuerySet[Job], priority: Priority) -> None:
    jobs.filter(state=Job.State.QUEUED, priority__gt=priority).update(priority=priority)


def retry(jobs: QuerySet[Job]) -> int:
    for queue in Queue:
        transaction.on_commit(partial(broker.wake, queue.value))
    return jobs.filter(state__in=Job.STOPPED).update(state=Job.State.QUEUED, attempts=0, error="", finished_at=None)


def cancel(jobs: QuerySet[Job]) -> int:
    """A running job may finish its batch, but its result is dropped."""
    return jobs.filter(state__in=Job.OPEN).update(state=Job.State.CANCELLED, finished_at=Now())
