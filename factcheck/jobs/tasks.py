"""The Celery worker."""

import os
import time
from threading import Event, Thread
from typing import Any

from celery import signals
from django.db import connection

from factcheck.celery import app
from factcheck.jobs import broker, leases, polling
from factcheck.jobs.background import surviving_outages

# The process that runs tasks is spawned afresh, and learns who it is from its environment.
NAME, QUEUES = "FACTCHECK_WORKER_NAME", "FACTCHECK_WORKER_QUEUES"
SILENCE_SECONDS = 3
# Celery's own four are too few on a busy machine: it would kill each new process as it starts, for ever.
START_SECONDS = 60
_called = Event()


def work(queues: list[str], name: str) -> None:
    """One process, since a batch already fills the processor or the GPU."""
    os.environ.update({NAME: name, QUEUES: ",".join(queues)})
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would import every page
    app.conf.worker_proc_alive_timeout = START_SECONDS
    options = ["--concurrency=1", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--queues={','.join(queues)}", *options])


@app.task(name=broker.TASK)
def run_batch(queue: str) -> None:
    """Another of this worker's queues may be more urgent than the one that called, which then calls again."""
    _called.set()
    if polling.take_turn(*_identity()):
        with surviving_outages():
            if leases.waiting(queue).exists():
                broker.wake(queue)


@signals.worker_process_init.connect
def start_watching(**details: Any) -> None:
    """On a thread, because a model may take longer to download than Celery gives a new process to start."""
    Thread(target=polling.watch, args=[*_identity(), _uncalled], daemon=True).start()


def _identity() -> tuple[list[str], str]:
    return os.environ[QUEUES].split(","), os.environ[NAME]


def _uncalled(may_look: bool) -> bool:
    """Wait until no call comes: the broker may be down, and Celery does not always listen again after."""
    while not may_look or _called.is_set() or polling.busy.locked():
        connection.close()
        _called.clear()
        time.sleep(SILENCE_SECONDS)
        may_look = True
    return True


@signals.setup_logging.connect
def keep_our_logging(**details: Any) -> None:
    """Celery leaves logging alone if anything listens for this signal."""
