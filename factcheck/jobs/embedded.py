"""Keep workers running as children of the server."""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Thread

from factcheck.jobs.background import every

logger = logging.getLogger(__name__)


@contextmanager
def embedded_worker(queues: Sequence[str]) -> Iterator[None]:
    def start() -> subprocess.Popen[bytes]:
        command = [sys.executable, "-P", "-m", "factcheck", "worker", "--embedded", "--queues", ",".join(queues)]
        return subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)

    child = start()

    def revive() -> None:
        nonlocal child
        if child.poll() is not None:
            logger.warning("The worker stopped with status %d; starting another.", child.returncode)
            child = start()

    try:
        with every(1, revive):
            yield
    finally:
        child.terminate()
        try:
            child.wait(10)
        except subprocess.TimeoutExpired:
            child.kill()


def follow_parent() -> None:
    """In the child: yield the processor to pages, and stop when the server does, even if it was killed."""

    def wait_for_end() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)

    if hasattr(os, "nice"):
        os.nice(5)
    Thread(target=wait_for_end, daemon=True).start()
