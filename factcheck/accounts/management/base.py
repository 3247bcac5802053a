"""What the `factcheck` subcommands share."""

import os
import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from factcheck.accounts import database
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project, User
from factcheck.formats.problems import BadFile, BadRow, Problem
from factcheck.home import private_file
from factcheck.nlp.errors import ModelError, TooLittleData

Row = TypeVar("Row")


class Command(BaseCommand):
    """Turns foreseeable failures into one line and a non-zero exit."""

    needs_database = True
    problems, loss = 0, "Rows left out"  # a bad row is reported, and the command fails once the others are done
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"
    }  # fmt: skip

    def execute(self, *arguments: Any, **options: Any) -> str | None:
        try:
            if self.needs_database:
                database.prepare()
            output = super().execute(*arguments, **options)
            if self.problems:
                raise CommandError(f"{self.loss}: {self.problems:,}. The others went through.")
            return output
        except BrokenPipeError:  # as in `factcheck export corrections | head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except (Refusal, BadFile, BadRow, ModelError, TooLittleData, OSError, OperationalError) as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            sys.exit(130)

    def rows_of(self, path: Path, read: Callable[[BinaryIO, str], Iterable[Row | Problem]]) -> Iterator[Row]:
        with input_from(path) as file:
            yield from (row for _, row in self.numbered(read(file, path.name)))

    def numbered(self, rows: Iterable[Row | Problem], name: str = "") -> Iterator[tuple[int, Row]]:
        """The good rows, each with its position among the file's rows."""
        for position, row in enumerate(rows, start=1):
            if isinstance(row, Problem):
                self.report(row, name)
            else:
                yield position, row

    def report(self, problem: Problem, name: str = "") -> None:
        self.problems += 1
        self.stderr.write(f"{name}, {problem}" if name else str(problem))


def keep_inputs(output: Path | None, *inputs: Path | None) -> None:
    if output and output.exists() and any(path and output.samefile(path) for path in inputs):
        raise CommandError("The output would overwrite the input.")


def add_project_option(parser: ArgumentParser) -> None:
    parser.add_argument("--project", help="its name, or the short name in its address (default: the only project)")


def chosen_project(name: str | None) -> Project:
    projects = list(Project.objects.all())
    matches = [p for p in projects if p.slug == name] or [
        p for p in projects if not name or p.name.lower() == name.lower()
    ]
    if len(matches) != 1:
        raise CommandError(
            f"Choose a project with --project: {', '.join(p.slug for p in projects) or 'there is none'}."
        )
    return matches[0]


def chosen_user(username: str) -> User:
    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise CommandError(f"There is no active account called {username}.")
    return user


@contextmanager
def input_from(path: Path) -> Iterator[BinaryIO]:
    """A file that can be read twice, as the readers need, even if it is a pipe."""
    with path.open("rb") as file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(file, copy)
            copy.seek(0)
            yield copy


@contextmanager
def output_to(path: Path | None, *, private: bool = False) -> Iterator[BinaryIO]:
    """Standard output, or a file that is replaced only once the new one is whole."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():  # a device or a pipe
        with path.open("wb") as file:
            yield file
    else:
        partial = path.resolve().with_name(f"{path.name}.partial")
        try:
            with (private_file(partial) if private else partial).open("wb") as file:
                yield file
            partial.replace(path.resolve())
        finally:
            partial.unlink(missing_ok=True)
