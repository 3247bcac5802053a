import signal
import time
from typing import Any

from factcheck.accounts.management import base
from factcheck.jobs import broker, leases, presence
from factcheck.jobs.background import surviving_outages


class Command(base.Command):
    help = "Run the sweeper, which resumes the jobs of dead workers and repeats calls that the broker lost."

    def handle(self, **options: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with presence.present(queues=[]):
            while True:
                with surviving_outages():
                    broker.sweep()
                time.sleep(leases.SWEEP_SECONDS)
