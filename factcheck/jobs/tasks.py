"""The Celery worker."""

import os
import time
from threading import Event, Lock, Thread
from typing import Any

from celery import signals
from django.db import connection

from factcheck.celery import app
from factcheck.jobs import broker, leases, running
from factcheck.jobs.background import surviving_outages

# The process that runs tasks is spawned afresh, and learns who it is from its environment.
NAME, QUEUES = "FACTCHECK_WORKER_NAME", "FACTCHECK_WORKER_QUEUES"
SILENCE_SECONDS = 3
# Celery's own four are too few on a busy machine: it would kill each new process as it starts, for ever.
START_SECONDS = 60
_called, _busy = Event(), Lock()


def work(queues: list[str], name: str) -> None:
    """One process, since a batch already fills the processor or the GPU."""
    os.environ.update({NAME: name, QUEUES: ",".join(queues)})
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # Django's checks would import every page
    app.conf.worker_proc_alive_timeout = START_SECONDS
    options = ["--concurrency=1", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--queues={','.join(queues)}", *options])


@app.task(name=broker.TASK)
def run_batch(queue: str) -> None:
    _called.set()
    if _run(queue):
        with surviving_outages():
            if leases.waiting(queue).exists():
                broker.wake(queue)


@signals.worker_process_init.connect
def start_watching(**details: Any) -> None:
    """On a thread, because a model may take longer to download than Celery gives a new process to start."""
    Thread(target=_watch, args=[os.environ[QUEUES].split(",")], daemon=True).start()


def _watch(queues: list[str]) -> None:
    """Look for work whenever no call comes: the broker may be down, and Celery does not always listen again after."""
    with surviving_outages():
        running.warm_up(queues, os.environ[NAME])
    while True:
        connection.close()
        _called.clear()
        time.sleep(SILENCE_SECONDS)
        while not _called.is_set() and not _busy.locked() and sum(map(_run, queues)):
            pass


def _run(queue: str) -> bool:
    with _busy, surviving_outages():
        return running.run_batch(queue, os.environ[NAME])
    return False


@signals.setup_logging.connect
def keep_our_logging(**details: Any) -> None:
    """Celery leaves logging alone if anything listens for this signal."""
