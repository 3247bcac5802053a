import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotation import reports
from annotation.labelling import statistics
from annotation.labelling.agreement import measure
from annotation.management.tables import as_text
from annotation.models import Task
from annotation.tasks import SUMMARIES
from factcheck.accounts import database
from factcheck.accounts.management import base
from factcheck.formats.votes import read_votes


class Command(base.Command):
    help = "Measure how far annotators agree, in a project or in a file."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="with the columns item, annotator and label")
        parser.add_argument("--task", choices=SUMMARIES, help="default: claims, or questions if no claim has a label")
        parser.add_argument("--json", action="store_true", dest="as_json")
        base.add_project_option(parser)

    def handle(
        self, *, file: Path | None, task: str | None, as_json: bool, project: str | None, **options: Any
    ) -> None:
        if file:
            agreement = measure(self.rows_of(file, read_votes))
        else:
            database.prepare()
            chosen = base.chosen_project(project)
            task = task or (Task.CLAIM if statistics.labelled(chosen, Task.CLAIM).exists() else Task.QUESTION)
            agreement = statistics.agreement_of(chosen, task)
        if as_json:
            self.stdout.write(json.dumps(asdict(agreement)))
        else:
            self.stdout.write(as_text(reports.of_agreement(agreement)) or "No item has labels from two people yet.")
