import json
import os
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from annotation import evaluation, reports
from annotation.management.tables import as_text
from factcheck.accounts import database
from factcheck.accounts.management import base
from factcheck.evidence import corpora
from factcheck.evidence import evaluation as retrieval
from factcheck.formats.jsonl import json_line
from factcheck.formats.labelled import read_gold_sets, read_labelled
from factcheck.nlp.methods import METHODS

Findings = tuple[dict[str, Any], list[reports.Table]]


class Command(base.Command):
    help = "Measure every method of correcting or, with --corpus, how well evidence is found and judged."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="claims with a `label` and, optionally, a `reference`")
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--method", choices=METHODS, action="append", dest="methods", help="default: all of them")
        what.add_argument("--corpus", metavar="NAME", help="search this corpus for the evidence")
        parser.add_argument("--submission", "--output", type=Path, metavar="F", help="with --corpus: FEVER's format")
        parser.add_argument("--json", action="store_true", dest="as_json")
        base.add_project_option(parser)

    def handle(self, *, file: Path | None, corpus: str | None, submission: Path | None, **options: Any) -> None:
        if file and corpus is not None:
            report, tables = self.of_retrieval(file, corpus, submission, options["project"])
        elif corpus is not None or submission:
            raise CommandError("--corpus needs a claim file, and --submission needs both.")
        else:
            report, tables = self.of_methods(file, options["methods"], options["project"])
        self.stdout.write(json.dumps(report) if options["as_json"] else as_text(tables))

    def of_retrieval(self, file: Path, corpus: str, submission: Path | None, project: str | None) -> Findings:
        base.keep_inputs(submission, file)
        database.prepare()
        chosen = base.chosen_project(project)
        index = corpora.searchable(chosen, corpus)
        rows = list(self.rows_of(file, read_gold_sets))
        if not submission and not any(row.label for row in rows):
            raise CommandError("No claim in the file has a label. To answer a blind test set, add --submission.")
        with base.output_to(submission or Path(os.devnull)) as out:
            made = list(tqdm(retrieval.predictions(rows, index, chosen), total=len(rows), unit=" claims", disable=None))
            out.writelines(json_line(retrieval.submission_row(prediction)) for prediction in made)
        report = retrieval.report(made, chosen)
        return report, reports.of_retrieval(report)

    def of_methods(self, file: Path | None, methods: list[str] | None, project: str | None) -> Findings:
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
        return report | {"acceptance": acceptance}, [*reports.of_evaluation(report), *reports.of_acceptance(acceptance)]
