"""What every import shares: good rows go through in batches, and bad ones are counted and reported."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.models import Project
from factcheck.claims.models import ImportedFile
from factcheck.formats.problems import Problem

ROWS_PER_TRANSACTION = 500
PROBLEMS_KEPT = 200
Row = TypeVar("Row")
Report = Callable[[Problem], object]


def silently(problem: Problem) -> None:
    """The file's record lists the problems."""


def take_in(
    rows: Iterable[Row | Problem], file: ImportedFile, store: Callable[[list[Row]], list[Problem]], report: Report
) -> None:
    """`store` adds to the file's counts, and returns the rows that it refuses. Importing again finishes a cut run."""
    waiting = iter(rows)
    batch = list(islice(waiting, ROWS_PER_TRANSACTION))  # a file that cannot be read fails here, and leaves no record
    file.name = file.name.encode(errors="replace").decode()[:255]
    file.save()
    while batch:
        with transaction.atomic():
            Project.objects.select_for_update(no_key=True).get(pk=file.project_id)  # two senders may have one row
            problems = store([row for row in batch if not isinstance(row, Problem)])
            problems += [row for row in batch if isinstance(row, Problem)]
            problems.sort(key=lambda problem: (problem.member, problem.line))
            file.refused += len(problems)
            file.problems += map(str, problems[: PROBLEMS_KEPT - len(file.problems)])
            file.save()
        for problem in problems:
            report(problem)
        batch = list(islice(waiting, ROWS_PER_TRANSACTION))
    audit.record(f"imported {file.holds}", by=file.created_by, project=file.project, detail=f"file #{file.pk}: {file}")
