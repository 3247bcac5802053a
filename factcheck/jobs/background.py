"""Small chores that go on beside the real work."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import InterfaceError, OperationalError, connection

DATABASE_AWAY = (OperationalError, InterfaceError)
logger = logging.getLogger(__name__)


@contextmanager
def surviving_outages() -> Iterator[None]:
    """If the database goes away, give up this round; the next one reconnects."""
    try:
        yield
    except DATABASE_AWAY as error:
        logger.warning("The database is not answering: %s", str(error).partition("\n")[0])
        connection.close()


@contextmanager
def every(seconds: float, chore: Callable[[], object]) -> Iterator[None]:
    stopped = Event()

    def repeat() -> None:
        while not stopped.wait(seconds):
            with surviving_outages():
                chore()
        connection.close()

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
