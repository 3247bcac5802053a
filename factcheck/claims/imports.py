"""What every import shares: good rows go through in batches, and bad ones are counted and reported."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model

from factcheck.accounts import audit, bulk, projects
from factcheck.accounts.models import Project
from factcheck.claims.models import ImportedFile
from factcheck.formats.problems import Problem

ROWS_PER_TRANSACTION = 4_000
READING_SECONDS = 0.05  # ends a batch of large rows early, which bounds its memory and its transaction
REST = 0.3  # between transactions, as a share of the last one's length
WORTH_ANALYSING = 4_000  # rows, and again each time that they have doubled
PROBLEMS_KEPT = 200
Row = TypeVar("Row")
Report = Callable[[Problem], object]


def silently(problem: Problem) -> None:
    """The file's record lists the problems."""


@contextmanager
def one_sender(project: Project) -> Iterator[None]:
    """A transaction in which nobody else imports into the project: two senders must not both find an id free."""
    with transaction.atomic():
        projects.lock(project)
        yield


def take_in(
    rows: Iterable[Row | Problem],
    file: ImportedFile,
    store: Callable[[list[Row]], list[Problem]],
    report: Report,
    *,
    tables: Sequence[type[Model]],
    at_once: int = ROWS_PER_TRANSACTION,
) -> None:
    """`store` adds to the file's counts, and returns the rows that it refuses. Importing again finishes a cut run."""
    batches = _batches(rows, at_once)
    first = next(batches)  # a file that cannot be read fails here, and leaves no record
    file.name = file.name.encode(errors="replace").decode()[:255]
    file.save()
    analysed = WORTH_ANALYSING // 2
    with bulk.heavy_writing():
        for batch in chain([first], batches):
            with one_sender(file.project):
                problems = store([row for row in batch if not isinstance(row, Problem)])
                problems += [row for row in batch if isinstance(row, Problem)]
                problems.sort(key=lambda problem: (problem.member, problem.line))
                file.refused += len(problems)
                file.problems += map(str, problems[: PROBLEMS_KEPT - len(file.problems)])
                file.save()
            for problem in problems:
                report(problem)
            if file.added >= 2 * analysed:
                bulk.analyse(tables)
                analysed = file.added
    audit.record(f"imported {file.holds}", by=file.created_by, project=file.project, detail=f"file #{file.pk}: {file}")


def _batches(rows: Iterable[Row], size: int) -> Iterator[list[Row]]:
    """At least one, and the last may be empty. Each is read between transactions."""
    waiting, free_until = bulk.batched(rows, 50), 0.0
    while True:
        batch, started = list[Row](), time.thread_time()
        for some in waiting:
            batch += some
            if len(batch) >= size or time.thread_time() - started > READING_SECONDS:
                break
        else:
            yield batch
            return
        if connection.vendor == "sqlite":  # its other writers do not queue: they get in only if the lock is often free
            time.sleep(max(0.0, free_until - time.monotonic()))
        taken = time.monotonic()
        yield batch
        free_until = time.monotonic() + REST * (time.monotonic() - taken)
