import argparse
import signal
from typing import Any

from django.core.management.base import CommandParser

from factcheck.accounts.management import base
from factcheck.jobs import polling, presence
from factcheck.jobs.embedded import follow_parent
from factcheck.jobs.kinds import Queue


class Command(base.Command):
    help = "Run a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--until-idle", action="store_true", help="stop when no job is left")
        parser.add_argument("--embedded", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, until_idle: bool, embedded: bool, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if embedded:
            follow_parent()
        queues = list(map(str, Queue))
        with presence.present(queues) as name:
            polling.work(queues, name, until_idle=until_idle)
