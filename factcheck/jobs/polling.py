"""The worker that needs no broker: it watches the table."""

import time

from factcheck.jobs import running
from factcheck.jobs.background import surviving_outages
from factcheck.jobs.models import Job
from factcheck.jobs.sweeping import sweeping

POLL_SECONDS = 0.1


def work(queues: list[str], name: str, *, until_idle: bool = False) -> None:
    with sweeping():
        running.warm_up(queues, name)
        while True:
            with surviving_outages():
                if sum(running.run_batch(queue, name) for queue in queues):
                    continue
                if until_idle and not Job.objects.filter(queue__in=queues, state__in=Job.OPEN).exists():
                    return
            time.sleep(POLL_SECONDS)


def see_through(job: Job) -> None:
    """For a command: wait for the job to end, and do it here unless a worker gets to it first."""
    with sweeping():
        while job.is_open:
            if job.state == Job.State.RUNNING or not running.run_batch(job.queue, worker=""):
                time.sleep(POLL_SECONDS)
            job.refresh_from_db()
