"""Take a batch and run it: the one function behind every kind of worker."""

import logging
import os
import time
from collections import Counter, defaultdict
from collections.abc import Mapping

from django.conf import settings

from factcheck.jobs import leases, presence
from factcheck.jobs.background import DATABASE_AWAY, every
from factcheck.jobs.kinds import Kind, Outcome, Stopped, Unavailable, kinds

FIRST_BATCH = 8
PAUSE_WHEN_UNAVAILABLE = 15
logger = logging.getLogger(__name__)
_batch_sizes: dict[str, int] = {}
_done_since_lull: dict[str, Counter[str]] = defaultdict(Counter)  # jobs, by queue and kind


def run_batch(queue: str, worker: str) -> bool:
    """Return whether there was anything to do."""
    batch = leases.take(queue, _batch_size)
    if batch is None:
        _done_since_lull[queue].clear()
        return False
    kind, started = batch.kind, time.monotonic()

    def keep_lease() -> None:
        if time.monotonic() - started > kind.time_limit:
            # Nothing can interrupt a hung model call. A new process takes over, and the lease runs out.
            logger.critical("Jobs %s have passed their time limit; stopping this worker process.", batch.ids)
            os._exit(1)
        leases.renew(batch)

    try:
        with every(leases.RENEW_SECONDS, keep_lease):
            outcomes = _work(batch)
            for job_id in batch.ids:
                _settle(batch, job_id, outcomes.get(job_id, lambda: None))
    except Unavailable as error:
        leases.give_back(batch)
        _report(worker, error)
        time.sleep(PAUSE_WHEN_UNAVAILABLE)
        return False
    except (KeyboardInterrupt, SystemExit):
        leases.give_back(batch)
        raise
    presence.report_trouble(worker, "")
    seconds = time.monotonic() - started
    _learn_size(kind, len(batch.ids), seconds)
    _done_since_lull[queue][kind.name] += len(batch.ids)
    logger.info("%s: %d in %.2f s, from job %d", kind.name, len(batch.ids), seconds, batch.ids[0])
    return True


def warm_up(queues: list[str], worker: str) -> None:
    """Load models before the first person has to wait for them."""
    try:
        for kind in kinds().values():
            if kind.queue in queues:
                kind.warm_up()
    except Unavailable as error:
        _report(worker, error)


def _learn_size(kind: Kind, count: int, seconds: float) -> None:
    """A short batch that was in time says nothing: its jobs would have been quicker in a full one."""
    size = _batch_sizes.get(kind.name, FIRST_BATCH)
    if count >= size or seconds > kind.batch_seconds:
        fitting = round(count * kind.batch_seconds / max(seconds, 0.001))
        _batch_sizes[kind.name] = max(1, min(fitting, size * 5 // 4 + 1))  # slowly up: it may have been luck


def _batch_size(kind: Kind) -> int:
    """As many as this machine has shown that it can do in time: a few on a laptop, dozens on a GPU.

    After a lull it starts with one and doubles, so that an article's first result comes at once.
    """
    size = min(_batch_sizes.get(kind.name, FIRST_BATCH), 1 + _done_since_lull[kind.queue][kind.name])
    return min(kind.largest_batch, max(settings.SMALLEST_BATCH, size))


def _work(batch: leases.Batch) -> Mapping[int, Outcome]:
    try:
        return batch.kind.work(batch.ids)
    except (Unavailable, *DATABASE_AWAY):
        raise
    except Stopped:
        return {}
    except Exception as error:
        logger.exception("Jobs %s failed.", batch.ids)
        return dict.fromkeys(batch.ids, error)


def _settle(batch: leases.Batch, job_id: int, outcome: Outcome) -> None:
    if isinstance(outcome, Exception):
        leases.fail(batch, job_id, outcome)
        return
    try:
        leases.finish(job_id, outcome)
    except DATABASE_AWAY:
        raise
    except Exception as error:
        logger.exception("The result of job %d could not be stored.", job_id)
        leases.fail(batch, job_id, error)


def _report(worker: str, error: Unavailable) -> None:
    logger.error("%s", error)
    presence.report_trouble(worker, str(error))
