import json
from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from annotation.management.tables import as_text
from annotation.questions import retraining
from annotation.reports import Table
from factcheck.accounts import database
from factcheck.accounts.management import base
from factcheck.formats.claims import read_claims
from factcheck.formats.labelled import read_labelled
from factcheck.formats.rulings import read_annotated_rulings
from factcheck.formats.sentences import read_labelled_sentences
from factcheck.jobs import polling
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.config import Config
from factcheck.nlp.inputs import Case
from factcheck.nlp.methods import DEFAULT

CLAIMS_AT_ONCE = 128


class Command(base.Command):
    help = "Retrain a model, on the desk's labels or on a file."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        models = parser.add_subparsers(dest="model", required=True, metavar="MODEL")

        def add(name: str, about: str, *, needs_file: bool = True) -> ArgumentParser:
            model: ArgumentParser = models.add_parser(name, help=about, description=about)
            model.add_argument("--from", dest="source", type=Path, required=needs_file, metavar="FILE")
            model.add_argument("--output", type=Path, help=f"a folder (default: adapters/{name} in the data folder)")
            model.add_argument("--seed", type=int, default=0)
            return model

        questions = add("questions", "the question classifier, on a project's labels or a claim file", needs_file=False)
        questions.add_argument(
            "--method", choices=["fuzz100", DEFAULT], default="fuzz100", help="whose questions to ask about the file"
        )
        questions.add_argument("--json", action="store_true", dest="as_json")
        base.add_project_option(questions)
        for name in ("editor", "verifier"):
            add(name, f"the {name}'s adapter, on a claim file that has a `label` column")
        add("detector", "the check-worthiness detector, on sentences with a `verdict` of -1, 0 or 1")
        add("selector", "the selector of an explanation's sentences, on rulings with `annotated_evidence`")

    def handle(self, *, model: str, source: Path | None, output: Path | None, seed: int, **options: Any) -> None:
        if source is None:
            if output:
                raise CommandError("--output goes with --from. A project's versions are kept in its database.")
            self.retrain(options["project"], options["as_json"])
            return
        folder = output or settings.HOME / "adapters" / model
        folder.mkdir(parents=True, exist_ok=True)  # better to fail now than after the training
        if model == "questions":
            self.train_classifier(source, folder, seed, options["method"], options["as_json"])
        elif model == "detector":
            self.train_detector(source, folder, seed)
        elif model == "selector":
            self.train_selector(source, folder, seed)
        else:
            self.train_adapter(model, source, folder, seed)

    def retrain(self, project: str | None, as_json: bool) -> None:
        database.prepare()
        attempt = retraining.request(base.chosen_project(project), by=None)
        polling.see_through(attempt.job)
        attempt.refresh_from_db()
        if attempt.version is None:
            raise CommandError(attempt.message or attempt.job.error or "The job was cancelled.")
        extra = {"version": attempt.version.number, "live": attempt.version.is_live}
        self.show(attempt.version.report | extra, attempt.message, as_json)

    def train_classifier(self, source: Path, folder: Path, seed: int, method: str, as_json: bool) -> None:
        """Each question is labelled by the verifier's verdict on its own fuzz100 correction."""
        from factcheck.nlp.quality import training
        from factcheck.nlp.quality.classifier import FILE
        from factcheck.nlp.quality.examples import GOOD_OUTCOMES, Example, split

        cases = (Case(row.claim, row.evidence) for row in self.rows_of(source, read_claims))
        examples, progress = [], iter(tqdm(cases, unit=" claims", disable=None))
        while batch := list(islice(progress, CLAIMS_AT_ONCE)):
            for case, studies in zip(batch, load_pipeline().study(batch, method), strict=True):
                examples += [Example(f, GOOD_OUTCOMES[end], case.claim) for f, end in studies if end in GOOD_OUTCOMES]
        classifier, report = training.train(*split(examples), seed)
        with base.output_to(folder / FILE) as file:
            file.write(classifier.to_bytes())
        self.show(report, f"The labels are the verifier's. To use it: FACTCHECK_MODEL_CLASSIFIER={folder}", as_json)

    def show(self, report: dict[str, Any], message: str, as_json: bool) -> None:
        macro_f1 = {name: scores["macro_f1"] for name, scores in report["scores"].items()}
        if as_json:
            questions = report["trained_on"] + report["held_out"]
            self.stdout.write(json.dumps({"questions": questions, "macro_f1": macro_f1, **report}))
        else:
            title = f"Trained on {report['trained_on']:,} questions, judged on {report['held_out']:,}"
            rows = [(name, f"{f1:.3f}") for name, f1 in macro_f1.items()]
            self.stdout.write(as_text([Table(title, ["Model", "Macro-F1"], rows)]) + "\n")
            self.stdout.write(message)

    def train_adapter(self, model: str, source: Path, folder: Path, seed: int) -> None:
        rows = list(self.rows_of(source, read_labelled))

        from factcheck.nlp.models.runtime import quieten
        from factcheck.nlp.training.editor import train_editor
        from factcheck.nlp.training.verifier import train_verifier

        quieten()
        self.stdout.write(f"Making examples from {len(rows):,} claims…")
        count = (train_editor if model == "editor" else train_verifier)(rows, folder, Config.from_environment(), seed)
        self.stdout.write(f"Trained on {count:,} examples. To use it: FACTCHECK_MODEL_{model.upper()}_ADAPTER={folder}")

    def train_detector(self, source: Path, folder: Path, seed: int) -> None:
        sentences = list(self.rows_of(source, read_labelled_sentences))

        from factcheck.nlp.models.runtime import quieten
        from factcheck.nlp.training.detector import train_detector

        quieten()
        report = train_detector(sentences, folder, Config.from_environment(), seed)
        self.stdout.write(f"Trained on {report.trained_on:,} sentences.")
        if report.held_out:
            scores = f"F1 {report.f1:.3f}, precision {report.precision:.3f}, recall {report.recall:.3f}"
            self.stdout.write(f"On {report.held_out:,} sentences of other documents: {scores}.")
        self.stdout.write(f"To use it: FACTCHECK_MODEL_DETECTOR_ADAPTER={folder}")

    def train_selector(self, source: Path, folder: Path, seed: int) -> None:
        rulings = [(row.claim, row.sentences, row.annotated) for row in self.rows_of(source, read_annotated_rulings)]

        from factcheck.nlp.explanations.selecting import FILE
        from factcheck.nlp.explanations.training import train_selector

        trained = train_selector(rulings, load_pipeline().models, seed)
        with base.output_to(folder / FILE) as file:
            file.write(json.dumps(trained.weights, indent=2).encode())
        scores = f"F1 {trained.f1:.3f}; the unsupervised selector has {trained.unsupervised_f1:.3f}"
        self.stdout.write(f"Trained on {len(rulings):,} rulings. Cross-validated {scores}.")
        self.stdout.write(f"To use it: FACTCHECK_MODEL_SELECTOR={folder}")
