"""How long people wait before anything has been done."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.speed.desk import PAGES, Person, command, serving
from benchmarks.speed.timing import Bench, Timing, Took, timed

TRIES = 5
COMMANDS = "correct detect match import export explain corpus serve worker backup train evaluate agreement localize"


def run(bench: Bench) -> Iterator[Timing]:
    yield Timing("--help", "command", 1, _repeated("--help"))
    for name in COMMANDS.split():
        yield Timing(f"{name} --help", "command", 1, command(name, "--help"))
    started = time.perf_counter()
    with serving() as server:
        session_key = Person(server).session.cookies["factcheck_session"]
        yield Timing("first start, and signing in", "page", 1, Took([time.perf_counter() - started]))
    yield Timing("corpus list", "command", 1, _repeated("corpus", "list"))
    yield Timing("restart to first page", "page", 1, _together([_restart(session_key) for _ in range(TRIES)]))


def _restart(session_key: str) -> Took:
    """With its workers, which start beside it, to the queue of someone who is signed in."""
    started = time.perf_counter()
    with serving() as server:
        shown = timed([partial(Person(server, session_key).get, f"{PAGES}/claims/?status=to_review")], server.pid)
        return Took([time.perf_counter() - started], shown.peak_mb)


def _repeated(*arguments: str) -> Took:
    return _together([command(*arguments) for _ in range(TRIES)])


def _together(tries: list[Took]) -> Took:
    return Took([one.seconds[0] for one in tries], max(one.peak_mb or 0 for one in tries))
