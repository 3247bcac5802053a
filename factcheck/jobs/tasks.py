"""The Celery worker."""

import os
from threading import Thread
from typing import Any

from celery import signals
from django.db import connection

from factcheck.celery import app
from factcheck.jobs import broker, leases, running
from factcheck.jobs.background import surviving_outages

# The process that runs tasks is spawned afresh, and learns who it is from its environment.
NAME, QUEUES = "FACTCHECK_WORKER_NAME", "FACTCHECK_WORKER_QUEUES"


def work(queues: list[str], name: str) -> None:
    """One process, since a batch already fills the processor or the GPU."""
    os.environ.update({NAME: name, QUEUES: ",".join(queues)})
    options = ["--concurrency=1", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--hostname={name}", f"--queues={','.join(queues)}", *options])


@app.task(name=broker.TASK)
def run_batch(queue: str) -> None:
    with surviving_outages():
        if running.run_batch(queue, os.environ[NAME]) and leases.waiting(queue).exists():
            broker.wake(queue)


@signals.worker_process_init.connect
def warm_up(**details: Any) -> None:
    """On a thread, because Celery gives a new process only four seconds to start."""

    def load() -> None:
        with surviving_outages():
            running.warm_up(os.environ[QUEUES].split(","), os.environ[NAME])
        connection.close()

    Thread(target=load, daemon=True).start()


@signals.setup_logging.connect
def keep_our_logging(**details: Any) -> None:
    """Celery leaves logging alone if anything listens for this signal."""
