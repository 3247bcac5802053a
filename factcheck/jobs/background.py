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
            try:
                with surviving_outages():
                    chore()
            except Exception:  # or the thread would end while its process still looked well
                logger.exception("A chore failed, and will be tried again.")
        connection.close()

    thread = Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
