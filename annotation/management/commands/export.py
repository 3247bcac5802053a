from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from django.core.management.base import CommandError, CommandParser

from annotation.datasets import snapshots
from annotation.datasets.exports import Export
from annotation.datasets.options import EVIDENCE, FORMATS, OF_THE_DESK, Options
from annotation.datasets.splits import Balance
from annotation.labelling.resolution import Rule
from factcheck.accounts.management import base
from factcheck.formats.jsonl import json_lines


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


class Command(base.Command):
    help = (
        "Write labelled claims as a dataset, or the desk's corrections, questions or published fact-checks, as JSONL."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        option = parser.add_argument
        option("format", choices=FORMATS)
        option("--output", type=Path, help="default: standard output. With splits or a card: a .zip file or a folder")
        option("--preview", action="store_true", help="show the first rows and the counts, and write nothing")
        option("--evidence", choices=EVIDENCE, help="for fcheck (default: ids)")
        option("--conflicts", choices=[rule.value for rule in Rule], help="default: unanimous, which holds them back")
        option("--waves", type=numbers, metavar="N,N", help="only the claims of these waves; 0 is before the first")
        option("--simulate-nei", action="store_true", help="give NOT ENOUGH INFO claims their related passages")
        option(
            "--double-conditions", action="store_true", help="give a conditional label with and without its condition"
        )
        option("--shuffle", action="store_true")
        option("--seed", type=int, help="for shuffling, splitting and simulating (default: 0)")
        option("--splits", choices=[balance.value for balance in Balance], help="train, dev and test, with a card")
        option("--shares", type=numbers, metavar="80,10,10", help="of the splits, in percent")
        option("--card", action="store_true", help="add a dataset card")
        option("--credit", metavar="TEXT", help="for the card")
        option("--snapshot", metavar="NAME", help="keep the export under this name; from then on, give the same bytes")
        option("--reviewed", action="store_true", help="for corrections: leave out claims that nobody has decided")
        base.add_project_option(parser)

    def handle(self, *, output: Path | None, preview: bool, snapshot: str | None, **given: Any) -> None:
        project = base.chosen_project(given["project"])
        options = Options(**{field.name: given[field.name] for field in fields(Options) if given[field.name]})
        export = Export(project, options, by=None)
        if preview:
            rows, summary = export.preview()
            with base.output_to(None) as file:
                file.write(json_lines(rows) + f"{summary}\n".encode())
        elif snapshot is not None:
            kept, is_new = snapshots.take(project, snapshot, options, by=None)
            self.write(snapshots.content(kept, by=None), output, Options(**kept.options))
            self.stderr.write(f"{'Kept as' if is_new else 'From'} the snapshot {kept}. SHA-256: {kept.sha256}", str)
        else:
            self.write(export, output, options)
            if options.format not in OF_THE_DESK:
                self.stderr.write(export.card.summary(), str)

    def write(self, chunks: Iterable[bytes], output: Path | None, options: Options) -> None:
        if not (options.is_archive and output and output.suffix.lower() != ".zip"):
            with base.output_to(output) as file:
                file.writelines(chunks)
        elif output.suffix.lower() == ".jsonl" or (output.exists() and (output.is_file() or any(output.iterdir()))):
            raise CommandError("Splits and a card are several files. Name a .zip file, or a new or empty folder.")
        else:
            with TemporaryFile() as packed:
                packed.writelines(chunks)
                ZipFile(packed).extractall(output)
