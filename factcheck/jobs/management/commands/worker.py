import argparse
import signal
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from factcheck.accounts.management import base
from factcheck.jobs import polling, presence
from factcheck.jobs.embedded import follow_parent
from factcheck.jobs.kinds import Queue


class Command(base.Command):
    help = "Run a worker: under Celery if CELERY_BROKER_URL is set, otherwise by watching the database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queues", default=",".join(Queue), help="default: %(default)s")
        parser.add_argument("--until-idle", action="store_true", help="stop when no job is left")
        parser.add_argument("--embedded", action="store_true", help=argparse.SUPPRESS)

    def handle(self, *, queues: str, until_idle: bool, embedded: bool, **options: Any) -> None:
        chosen = [name.strip() for name in queues.split(",")]
        if not set(chosen) <= set(Queue):
            raise CommandError(f"The queues are {', '.join(Queue)}.")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if embedded:
            follow_parent()
        with presence.present(chosen) as name:
            if settings.CELERY_BROKER_URL and not until_idle:
                from factcheck.jobs import tasks

                connection.close()
                tasks.work(chosen, name)
            else:
                polling.work(chosen, name, until_idle=until_idle)
