from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from correction.exports import export_corrections
from factcheck.accounts.management import base


class Command(base.Command):
    help = "Write each claim with its evidence, proposal, decision and final text as JSONL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("format", choices=["corrections"])
        parser.add_argument("--output", type=Path, help="default: standard output")
        parser.add_argument("--reviewed", action="store_true", help="leave out claims that nobody has decided")
        base.add_project_option(parser)

    def handle(self, *, output: Path | None, reviewed: bool, project: str | None, **options: Any) -> None:
        with base.output_to(output) as file:
            file.writelines(export_corrections(base.chosen_project(project), only_reviewed=reviewed, by=None))
