from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from factcheck.accounts.management import base
from factcheck.formats.labelled import read_labelled
from factcheck.formats.problems import Problem
from factcheck.nlp.config import Config


class Command(base.Command):
    help = "Train a model's adapter on a claim file that has a `label` column."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("model", choices=["editor", "verifier"])
        parser.add_argument("--from", dest="source", type=Path, required=True, metavar="FILE")
        parser.add_argument("--output", type=Path, help="a folder (default: adapters/MODEL in the data folder)")
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *, model: str, source: Path, output: Path | None, seed: int, **options: Any) -> None:
        with base.input_from(source) as file:
            rows = list(read_labelled(file, source.name))
        problems = [row for row in rows if isinstance(row, Problem)]
        for problem in problems:
            self.stderr.write(str(problem))
        folder = output or settings.HOME / "adapters" / model
        folder.mkdir(parents=True, exist_ok=True)  # better to fail now than after the training

        from factcheck.nlp.models.runtime import quieten
        from factcheck.nlp.training.editor import train_editor
        from factcheck.nlp.training.verifier import train_verifier

        quieten()
        self.stdout.write(f"Making examples from {len(rows) - len(problems):,} claims…")
        train = train_editor if model == "editor" else train_verifier
        count = train([row for row in rows if not isinstance(row, Problem)], folder, Config.from_environment(), seed)
        self.stdout.write(f"Trained on {count:,} examples. To use it: FACTCHECK_MODEL_{model.upper()}_ADAPTER={folder}")
        if problems:
            raise CommandError(f"Rows left out: {len(problems):,}. The others were used.")
