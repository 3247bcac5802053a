import socket
from typing import Any

from django.core.management.base import CommandError

from factcheck.accounts.management import base
from factcheck.jobs import presence


class Command(base.Command):
    help = "Succeed if a worker or sweeper on this host is alive and able to work. For container health checks."
    needs_database = False  # a check must change nothing

    def handle(self, **options: Any) -> None:
        if not presence.alive().filter(name__endswith=f"@{socket.gethostname()}", trouble="").exists():
            raise CommandError("No worker or sweeper is running well on this host.")
