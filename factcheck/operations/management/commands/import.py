from pathlib import Path
from typing import Any, NamedTuple

from django.core.management.base import CommandParser
from django.utils.module_loading import import_string

from factcheck.accounts.management import base
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue


class Kind(NamedTuple):
    """Its functions are named, so that each kind loads only its own modules."""

    read: str
    store: str
    queue: Queue | None = None  # on which the rows then wait
    fate: str = ""


KINDS = {
    "claims": Kind(
        "factcheck.formats.claims.read_claims", "factcheck.claims.intake.import_claims", Queue.GPU, "checked"
    ),
    "factchecks": Kind(
        "factcheck.formats.factchecks.read_factchecks",
        "factcheck.matching.factchecks.import_factchecks",
        Queue.INDEX,
        "made ready for matching",
    ),
    "labels": Kind("factcheck.formats.labels.read_labels", "annotation.campaign.importing.import_labels"),
}


class Command(base.Command):
    help = "Put a file on the desk: claims to be checked, published fact-checks to match them against, or labels."
    loss = "Rows refused"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("kind", choices=KINDS)
        parser.add_argument("file", type=Path, help="JSONL, JSON, JSON-LD, CSV, TSV, xlsx, or one claim a line")
        base.add_project_option(parser)

    def handle(self, *, kind: str, file: Path, project: str | None, **options: Any) -> None:
        (read, store, queue, fate), chosen = KINDS[kind], base.chosen_project(project)
        with base.input_from(file) as source:
            rows = import_string(read)(source, file.name)
            imported = import_string(store)(rows, name=file.name, project=chosen, by=None, report=self.report)
        self.stdout.write(f"{imported}.")
        if queue and imported.added and presence.hold_up(queue):
            self.stdout.write(f"They will be {fate} when `factcheck serve` or `factcheck worker` runs.")
