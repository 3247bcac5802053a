from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from factcheck.accounts.management import base
from factcheck.claims.intake import import_claims
from factcheck.formats.claims import read_claims
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue


class Command(base.Command):
    help = "Put a file of claims on the desk, and queue them for checking."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=["claims"])
        parser.add_argument("file", type=Path, help="JSONL, JSON, CSV, TSV, xlsx, or one claim a line")
        base.add_project_option(parser)

    def handle(self, *, file: Path, project: str | None, **options: Any) -> None:
        with base.input_from(file) as source:
            upload = import_claims(
                read_claims(source, file.name),
                name=file.name,
                project=base.chosen_project(project),
                by=None,
                report=lambda problem: self.stderr.write(str(problem)),
            )
        self.stdout.write(f"{upload}.")
        if upload.added and presence.hold_up(Queue.GPU):
            self.stdout.write("They will be checked when `factcheck serve` or `factcheck worker` runs.")
        if upload.refused:
            raise CommandError(f"Rows refused: {upload.refused:,}. The others went through.")
