from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts.management import base
from factcheck.accounts.models import AuditEvent, Project
from factcheck.claims.intake import import_claims
from factcheck.evidence import building, corpora
from factcheck.evidence.models import Change, Corpus
from factcheck.formats.claims import read_claims
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.config import NO_MODEL, ON_DEMAND, Config
from factcheck.nlp.download import locate

DEMO = Path(__file__).parents[2] / "demo.jsonl"
DEMO_CORPUS = DEMO.with_name("demo-corpus.jsonl")


class Command(base.Command):
    help = "Prepare the database, download the models and, on a new desk, load the demo."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-models", action="store_true", help="leave each model until it is first needed")
        parser.add_argument("--no-demo", action="store_true")

    def handle(self, *, no_models: bool, no_demo: bool, **options: Any) -> None:
        if not no_models:
            names = asdict(Config.from_environment().models)
            for name in dict.fromkeys(name for role, name in names.items() if role not in ON_DEMAND):
                if name != NO_MODEL and not Path(name).is_dir():
                    self.stdout.write(f"Model: {name}")
                    locate(name)
            load_pipeline().models.prepare()  # or the first check would wait for their conversion
        # Only before anyone has done anything: the demo must never turn up among real work.
        if not no_demo and AuditEvent.objects.count() == 1:
            self.load_demo(Project.objects.get())

    def load_demo(self, project: Project) -> None:
        corpus = corpora.create(project, name="demo", dense=Corpus.Dense.OFF, by=None)  # so that no model is loaded
        with DEMO_CORPUS.open("rb") as file, building.changing(corpus, building.quietly) as writer:
            building.add_file(Change(corpus=corpus, name=DEMO_CORPUS.name), file, writer, building.quietly)
        with DEMO.open("rb") as file:
            upload = import_claims(read_claims(file, DEMO.name), name="the demo", project=project, by=None)
        self.stdout.write(f"Loaded {upload.added} demo claims, and a corpus about the made-up town of Wexcombe.")
        self.stdout.write('Paste a claim with no evidence, such as "Gull Point Lighthouse is 45 metres tall."')
