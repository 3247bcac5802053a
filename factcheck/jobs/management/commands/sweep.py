import signal
from threading import Event
from typing import Any

from factcheck.accounts.management import base
from factcheck.jobs import presence
from factcheck.jobs.sweeping import sweeping


class Command(base.Command):
    help = "Run the sweeper, which resumes the jobs of dead workers and repeats calls that the broker lost."

    def handle(self, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with presence.present(queues=[]), sweeping():
            Event().wait()
