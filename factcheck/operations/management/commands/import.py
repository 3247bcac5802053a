from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from annotation.campaign.importing import import_labels
from factcheck.accounts.management import base
from factcheck.claims.intake import import_claims
from factcheck.claims.models import ImportedFile
from factcheck.formats.claims import read_claims
from factcheck.formats.factchecks import read_factchecks
from factcheck.formats.labels import read_labels
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.matching.factchecks import import_factchecks


class Command(base.Command):
    help = "Put a file on the desk: claims to be checked, published fact-checks to match them against, or labels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=["claims", "factchecks", "labels"])
        parser.add_argument("file", type=Path, help="JSONL, JSON, JSON-LD, CSV, TSV, xlsx, or one claim a line")
        base.add_project_option(parser)

    def handle(self, *, kind: str, file: Path, project: str | None, **options: Any) -> None:
        details: dict[str, Any] = {
            "name": file.name,
            "project": base.chosen_project(project),
            "by": None,
            "report": lambda problem: self.stderr.write(str(problem)),
        }
        imported: ImportedFile
        queue: Queue | None
        with base.input_from(file) as source:
            if kind == "claims":
                imported = import_claims(read_claims(source, file.name), **details)
                queue, fate = Queue.GPU, "checked"
            elif kind == "labels":
                imported = import_labels(read_labels(source, file.name), **details)
                queue, fate = None, ""
            else:
                imported = import_factchecks(read_factchecks(source, file.name), **details)
                queue, fate = Queue.INDEX, "made ready for matching"
        self.stdout.write(f"{imported}.")
        if queue and imported.added and presence.hold_up(queue):
            self.stdout.write(f"They will be {fate} when `factcheck serve` or `factcheck worker` runs.")
        if imported.refused:
            raise CommandError(f"Rows refused: {imported.refused:,}. The others went through.")
