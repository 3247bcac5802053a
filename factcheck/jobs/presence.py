"""Which workers are alive."""

import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.functions import Now

from factcheck.jobs.background import every, surviving_outages
from factcheck.jobs.kinds import Stopped
from factcheck.jobs.models import Job, Worker

BEAT_SECONDS = 4
SILENCE = timedelta(seconds=15)
FORGET_AFTER = timedelta(hours=1)


@contextmanager
def present(queues: Sequence[str]) -> Iterator[str]:
    """Show this process as a worker, under the name that is yielded."""
    name = f"{os.getpid()}@{socket.gethostname()}"

    def beat() -> None:
        Worker.objects.update_or_create(name=name, defaults={"queues": list(queues), "seen_at": Now()})

    Worker.objects.filter(seen_at__lt=Now() - FORGET_AFTER).delete()
    beat()
    try:
        with every(BEAT_SECONDS, beat):
            yield name
    finally:
        with surviving_outages():
            Worker.objects.filter(name=name).delete()


def report_trouble(name: str, trouble: str) -> None:
    Worker.objects.filter(name=name).exclude(trouble=trouble).update(trouble=trouble)


def alive() -> QuerySet[Worker]:
    return Worker.objects.filter(seen_at__gte=Now() - SILENCE).order_by("name")


def hold_up(queue: str) -> str | None:
    """Why nothing on a queue is moving, if that is so."""
    troubles = [worker.trouble for worker in alive() if queue in worker.queues]
    if not troubles:
        return "No worker is running. Nothing is lost: the work goes on as soon as one starts."
    return f"The worker cannot go on: {troubles[0]}" if all(troubles) else None


def progress(job: Job) -> str:
    """Where an open job stands, in plain words."""
    if job.state == Job.State.RUNNING:
        return job.progress or "Under way…"
    line = Job.objects.filter(state=Job.State.QUEUED, queue=job.queue)
    before = [line.filter(priority__lt=job.priority), line.filter(priority=job.priority, pk__lt=job.pk)]
    ahead = sum(jobs.values("pk")[:1000].count() for jobs in before)
    return f"Waiting, with {ahead if ahead < 1000 else 'over 1,000'} ahead in line…" if ahead else "Next in line…"


def report_progress(job_id: int, words: str) -> None:
    """For a long job to call between its steps. It is also where the job learns that it should stop."""
    if not Job.objects.filter(pk=job_id, state__in=Job.OPEN).update(progress=words[:200]):
        raise Stopped
