"""Waking Celery workers. A call says only "there is work on this queue", so losing or repeating one is harmless."""

import logging
from typing import Any

from django.conf import settings

from factcheck.jobs import presence

TASK = "factcheck.run_batch"
# Fail fast: a page may be waiting, and the sweeper will call again.
IMPATIENT = {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 2}
logger = logging.getLogger(__name__)


def wake(queue: str) -> None:
    """See that each worker on the queue has a call waiting for it."""
    if not settings.CELERY_BROKER_URL:
        return
    from factcheck.celery import app

    wanted = sum(queue in worker.queues for worker in presence.alive())
    try:
        with app.connection_for_write(transport_options=IMPATIENT) as connection:
            channel: Any = connection.default_channel
            for _ in range(wanted - channel.queue_declare(queue).message_count):
                app.send_task(TASK, args=[queue], queue=queue, connection=connection, retry=False)
    except Exception as error:  # each transport has its own errors, and none of them loses a job
        logger.warning("The broker is not answering: %s", error)
