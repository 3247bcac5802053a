from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts import tokens
from factcheck.accounts.management import base


class Command(base.Command):
    help = "Print a new API token for someone, who can revoke it on their account page."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--name", default="Command line", help="what the token is for")

    def handle(self, *, username: str, name: str, **options: Any) -> None:
        self.stdout.write(tokens.issue(base.chosen_user(username), name[:100], by=None))
