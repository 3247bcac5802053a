"""What a worker needs to know about a kind of job. Apps name theirs in settings.JOB_KINDS."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

# How a job ended: a function that stores its result, or the error that stopped it.
Outcome = Callable[[], object] | Exception


class Queue(StrEnum):
    GPU = "gpu"  # model work; needs only the database, and runs on a CPU too
    SEARCH = "search"  # needs the data folder
    TRAIN = "train"  # long work, which must not hold up checks
    INDEX = "index"  # long work that needs the data folder


# A worker does one batch at a time, so the queues of each lane want a worker of their own.
LANES = [(Queue.GPU, Queue.SEARCH), (Queue.TRAIN, Queue.INDEX)]


class Unavailable(Exception):
    """This worker cannot do the work at present, through no fault of the jobs."""


class Stopped(Exception):
    """The job was cancelled or purged while it ran."""


@dataclass(frozen=True)
class Kind:
    name: str
    queue: Queue
    # Given job ids, does the slow part outside any transaction. A job whose subject is gone needs no outcome.
    work: Callable[[Sequence[int]], Mapping[int, Outcome]]
    warm_up: Callable[[], object] = lambda: None
    largest_batch: int = 64
    batch_seconds: float = 2  # aimed at: longer is more efficient, but a person's claim may have to wait that long
    time_limit: float = 900  # seconds for a batch


@cache
def kinds() -> dict[str, Kind]:
    return {kind.name: kind for kind in map(import_string, settings.JOB_KINDS)}
