"""The sweeper: a process of its own where there is a broker, and otherwise a thread of each worker."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils.module_loading import import_string

from factcheck.jobs import broker, leases
from factcheck.jobs.background import every
from factcheck.jobs.kinds import Queue

SWEEP_SECONDS = 2


def sweeping() -> AbstractContextManager[None]:
    return every(SWEEP_SECONDS, sweep)


def sweep() -> None:
    """Put back the jobs of dead workers, make up for lost calls, and do the apps' small chores."""
    leases.sweep()
    for queue in Queue:
        if leases.waiting(queue).exists():
            broker.wake(queue.value)
    for chore in settings.SWEEP_CHORES:
        import_string(chore)()
