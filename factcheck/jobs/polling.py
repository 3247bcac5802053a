"""Watching the table for work: all that a worker does without a broker, and its fallback with one."""

import time
from collections.abc import Callable
from threading import Lock

from factcheck.jobs import leases, running
from factcheck.jobs.background import surviving_outages
from factcheck.jobs.models import Job
from factcheck.jobs.sweeping import sweeping

POLL_SECONDS = 0.1
busy = Lock()  # a process runs one batch at a time


def work(queues: list[str], name: str, *, until_idle: bool = False) -> None:
    def go_on(was_busy: bool) -> bool:
        if not was_busy:
            with surviving_outages():
                if until_idle and not Job.objects.filter(queue__in=queues, state__in=Job.OPEN).exists():
                    return False
            time.sleep(POLL_SECONDS)
        return True

    with sweeping():
        watch(queues, name, go_on)


def watch(queues: list[str], name: str, go_on: Callable[[bool], bool]) -> None:
    """Load the models, and then look for work. `go_on` hears whether the last look found any, and does the waiting."""
    with surviving_outages():
        running.warm_up(queues, name)
    was_busy = False
    while go_on(was_busy):
        due = _not_outranked(queues) if was_busy else queues
        was_busy = sum(run_one(queue, name) for queue in due) > 0


def _not_outranked(queues: list[str]) -> list[str]:
    """Queues take turns, but idle work in one must not slow an article in another."""
    with surviving_outages():
        heads = {one: leases.waiting(one).order_by("priority").values_list("priority").first() for one in queues}
        most_urgent = min(filter(None, heads.values()), default=None)
        return [queue for queue, head in heads.items() if head in (None, most_urgent)]
    return queues


def run_one(queue: str, name: str) -> bool:
    with busy, surviving_outages():
        return running.run_batch(queue, name)
    return False


def see_through(job: Job) -> None:
    """For a command: wait for the job to end, and do it here unless a worker gets to it first."""
    with sweeping():
        while job.is_open:
            if job.state == Job.State.RUNNING or not running.run_batch(job.queue, worker=""):
                time.sleep(POLL_SECONDS)
            job.refresh_from_db()
