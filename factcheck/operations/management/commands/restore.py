from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts.management import base
from factcheck.operations.backups import restore


class Command(base.Command):
    help = "Load a backup from either database into this one. Stop the desk first."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="erase what this desk holds now")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        self.stdout.write(f"Restored {restore(file, replace=replace):,} rows.")
