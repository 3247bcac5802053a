import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from annotation import evaluation, reports
from annotation.management.tables import as_text
from factcheck.accounts import database
from factcheck.accounts.management import base
from factcheck.formats.labelled import read_labelled
from factcheck.nlp.methods import METHODS


class Command(base.Command):
    help = "Measure every method of correcting, on a labelled claim file or on a project's reviewed claims."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="claims with a `label` and, optionally, a `reference`")
        parser.add_argument("--method", choices=METHODS, action="append", dest="methods", help="default: all of them")
        parser.add_argument("--json", action="store_true", dest="as_json")
        base.add_project_option(parser)

    def handle(
        self, *, file: Path | None, methods: list[str] | None, as_json: bool, project: str | None, **options: Any
    ) -> None:
        chosen = None
        if project or not file:
            database.prepare()
            chosen = base.chosen_project(project)
        rows = list(self.rows_of(file, read_labelled)) if file else evaluation.reviewed_claims(chosen) if chosen else []
        if not file and not rows:
            raise CommandError(evaluation.NOTHING_REVIEWED)
        with tqdm(total=len(rows), unit=" claims", disable=None) as bar:
            report = evaluation.measure(rows, chosen, methods or METHODS, lambda done: bar.update(done - bar.n))
        acceptance = evaluation.acceptance(chosen) if chosen else []
        if as_json:
            self.stdout.write(json.dumps(report | {"acceptance": acceptance}))
        else:
            self.stdout.write(as_text([*reports.of_evaluation(report), *reports.of_acceptance(acceptance)]))
