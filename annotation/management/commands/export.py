from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation.questions.exports import export_questions
from correction.exports import export_corrections
from factcheck.accounts.management import base


class Command(base.Command):
    help = "Write the desk's work as JSONL: claims with their decisions, or questions with their features and labels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("format", choices=["corrections", "questions"])
        parser.add_argument("--output", type=Path, help="default: standard output")
        parser.add_argument("--reviewed", action="store_true", help="leave out claims that nobody has decided")
        base.add_project_option(parser)

    def handle(self, *, format: str, output: Path | None, reviewed: bool, project: str | None, **options: Any) -> None:
        chosen = base.chosen_project(project)
        with base.output_to(output) as file:
            if format == "questions":
                file.writelines(export_questions(chosen, by=None))
            else:
                file.writelines(export_corrections(chosen, only_reviewed=reviewed, by=None))
