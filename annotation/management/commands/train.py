import json
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from tqdm import tqdm

from annotation import reports
from annotation.management.tables import as_text
from annotation.reports import Table
from annotation.training import attempts
from correction.models import Trainable
from factcheck.accounts import database
from factcheck.accounts.bulk import batched
from factcheck.accounts.management import base
from factcheck.formats.claims import read_claims
from factcheck.formats.labelled import read_labelled
from factcheck.formats.rulings import read_annotated_rulings
from factcheck.formats.sentences import read_labelled_sentences
from factcheck.jobs import polling
from factcheck.jobs.background import every
from factcheck.jobs.inference import load_pipeline
from factcheck.jobs.models import Job
from factcheck.nlp.config import Config
from factcheck.nlp.inputs import Case
from factcheck.nlp.methods import DEFAULT

CLAIMS_AT_ONCE = 128
PROGRESS_SECONDS = 2


class Command(base.Command):
    help = "Retrain a model, on the desk's labels or on a file."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        models = parser.add_subparsers(dest="model", required=True, metavar="MODEL")

        def add(name: str, about: str, *, needs_file: bool = True) -> ArgumentParser:
            model: ArgumentParser = models.add_parser(name, help=about, description=about)
            model.add_argument("--from", dest="source", type=Path, required=needs_file, metavar="FILE")
            model.add_argument("--output", type=Path, help="with --from: the folder to write the model to")
            model.add_argument("--seed", type=int, default=0)
            if not needs_file:
                model.add_argument("--json", action="store_true", dest="as_json")
                base.add_project_option(model)
            return model

        questions = add("questions", "the question classifier, on a project's labels or a claim file", needs_file=False)
        questions.add_argument(
            "--method", choices=["fuzz100", DEFAULT], default="fuzz100", help="whose questions to ask about the file"
        )
        editor = add("editor", "the editor, on reviewers' corrections or a labelled claim file", needs_file=False)
        verifier = add("verifier", "the verifier, on a project's verdicts or a labelled claim file", needs_file=False)
        for model in (editor, verifier):
            model.add_argument("--validation", type=Path, metavar="FILE", help="judge on this, and hold nothing out")
        verifier.add_argument("--base", metavar="MODEL", help="a hub name or a folder (default: by the language)")
        verifier.add_argument("--uncalibrated", action="store_true", help="keep the general calibration")
        add("detector", "the check-worthiness detector, on sentences with a `verdict` of -1, 0 or 1")
        add("selector", "the selector of an explanation's sentences, on rulings with `annotated_evidence`")

    def handle(self, *, model: str, source: Path | None, output: Path | None, seed: int, **options: Any) -> None:
        if output and not source:
            raise CommandError("--output goes with --from. A project's versions are kept in its database.")
        if model in (Trainable.EDITOR, Trainable.VERIFIER):
            self.train_adapter(model, source, output, seed, options)
            return
        if source is None:
            self.retrain(Trainable.CLASSIFIER, options)
            return
        folder = output or settings.HOME / "adapters" / model
        folder.mkdir(parents=True, exist_ok=True)  # better to fail now than after the training
        if model == "questions":
            self.train_classifier(source, folder, seed, options["method"], options["as_json"])
        elif model == "selector":
            self.train_selector(source, folder, seed)
        else:
            self.train_detector(source, folder, seed)

    def retrain(self, model: str, options: dict[str, Any], **given: Any) -> None:
        """As a job, which a worker may take over. Its version goes live only if it is better."""
        database.prepare()
        attempt = attempts.request(base.chosen_project(options["project"]), model, by=None, **given)
        job = Job.objects.filter(pk=attempt.job_id).values_list("progress", flat=True)
        with progress_line() as show, every(PROGRESS_SECONDS, lambda: show(job.first() or "")):
            polling.see_through(attempt.job)
        attempt.refresh_from_db()
        if (version := attempt.version) is None:
            raise CommandError(attempt.message or attempt.job.error or "The job was cancelled.")
        report = version.report | {"version": version.number, "live": version.is_live}
        self.show(model, report, attempt.message, options["as_json"])

    def train_adapter(
        self, model: str, source: Path | None, output: Path | None, seed: int, options: dict[str, Any]
    ) -> None:
        rows = list(self.rows_of(source, read_labelled)) if source else None
        validation = list(self.rows_of(options["validation"], read_labelled)) if options["validation"] else []
        name = options.get("base") or ""
        chosen = {
            "seed": seed,
            "base": str(Path(name).resolve()) if name and Path(name).is_dir() else name,
            "calibrate": not options.get("uncalibrated"),
        }
        if output is None or rows is None:
            self.retrain(model, options, rows=rows, validation=validation, **chosen)
            return
        output.mkdir(parents=True, exist_ok=True)
        pipeline = load_pipeline()
        from factcheck.nlp.training.trial import Trial

        with progress_line() as show:
            adapter, report = Trial(pipeline, show, **chosen).run(model, rows, validation)  # type: ignore[arg-type]
        adapter.write(output)
        setting = f"FACTCHECK_MODEL_{model.upper()}"
        message = f"To use it: {setting}={adapter.base} {setting}_ADAPTER={output}"
        self.show(model, report | {"sources": {"file": len(rows)}}, message, options["as_json"])

    def train_classifier(self, source: Path, folder: Path, seed: int, method: str, as_json: bool) -> None:
        """Each question is labelled by the verifier's verdict on its own fuzz100 correction."""
        from factcheck.nlp.quality import training
        from factcheck.nlp.quality.classifier import FILE
        from factcheck.nlp.quality.examples import GOOD_OUTCOMES, Example, split

        cases = (Case(row.claim, row.evidence) for row in self.rows_of(source, read_claims))
        examples, progress = [], tqdm(cases, unit=" claims", disable=None)
        for batch in batched(progress, CLAIMS_AT_ONCE):
            for case, studies in zip(batch, load_pipeline().study(batch, method), strict=True):
                examples += [Example(f, GOOD_OUTCOMES[end], case.claim) for f, end in studies if end in GOOD_OUTCOMES]
        classifier, report = training.train(*split(examples), seed)
        with base.output_to(folder / FILE) as file:
            file.write(classifier.to_bytes())
        message = f"The labels are the verifier's. To use it: FACTCHECK_MODEL_CLASSIFIER={folder}"
        self.show(Trainable.CLASSIFIER, report, message, as_json)

    def show(self, model: str, report: dict[str, Any], message: str, as_json: bool) -> None:
        if model == Trainable.CLASSIFIER:
            macro_f1 = {name: scores["macro_f1"] for name, scores in report["scores"].items()}
            title = f"Trained on {report['trained_on']:,} questions, judged on {report['held_out']:,}"
            tables = [Table(title, ["Model", "Macro-F1"], [(name, f"{f1:.3f}") for name, f1 in macro_f1.items()])]
            headline = {"questions": report["trained_on"] + report["held_out"], "macro_f1": macro_f1}
        else:
            tables, headline = reports.of_version(model, report), report["scores"]["default"]
        self.stdout.write(json.dumps(headline | report) if as_json else f"{as_text(tables)}\n{message}")

    def train_detector(self, source: Path, folder: Path, seed: int) -> None:
        sentences = list(self.rows_of(source, read_labelled_sentences))

        from factcheck.nlp.models.runtime import quieten
        from factcheck.nlp.training.detector import train_detector

        quieten()
        with progress_line() as show:
            report = train_detector(sentences, folder, Config.from_environment(), seed, show)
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


@contextmanager
def progress_line() -> Iterator[Any]:
    """A function that shows its words on one line of the terminal."""
    with tqdm(bar_format="{desc} {elapsed}", leave=False, disable=None) as line:
        yield line.set_description_str
