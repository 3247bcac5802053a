"""Watching the table for work: all that a worker does without a broker, and its fallback with one."""

import time
from collections.abc import Callable
from threading import Lock

from factcheck.jobs import leases, running
from factcheck.jobs.background import surviving_outages
from factcheck.jobs.models import Job
from factcheck.jobs.sweeping import sweeping

POLL_SECONDS = 0.1
busy = Lock()  # a process runs one batch at a time, and none while it loads its models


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
    with busy, surviving_outages():
        running.warm_up(queues, name)
    was_busy = False
    while go_on(was_busy):
        was_busy = take_turn(queues, name)


def take_turn(queues: list[str], name: str) -> bool:
    """A batch from each queue whose work is most urgent: idle work in one must not slow an article in another."""
    with busy, surviving_outages():
        urgency = {one: leases.waiting(one).order_by("priority").values_list("priority").first() for one in queues}
        most = min(filter(None, urgency.values()), default=None)
        return sum(running.run_batch(queue, name) for queue in queues if urgency[queue] in (None, most)) > 0
    return False


def see_through(job: Job) -> None:
    """For a command: wait for the job to end, and do it here unless a worker gets to it first."""
    with sweeping():
        while job.is_open:
            if job.state == Job.State.RUNNING or not running.run_batch(job.queue, worker=""):
                time.sleep(POLL_SECONDS)
            job.refresh_from_db()
