from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts.management import base
from factcheck.operations.backups import back_up


class Command(base.Command):
    help = "Write everything that the desk stores to one zip file. The desk can keep running."
    needs_database = False  # a backup made before an upgrade must not perform it

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        with base.output_to(file, private=True) as output:
            count = back_up(output)
        self.stderr.write(f"Backed up {count:,} rows.", style_func=str)
