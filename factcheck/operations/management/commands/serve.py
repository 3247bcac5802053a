import signal
from contextlib import nullcontext
from typing import Any

import waitress
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application

from factcheck.accounts.management import base
from factcheck.accounts.projects import FIRST_ADMIN, create_first_admin
from factcheck.jobs.embedded import embedded_worker

THREADS = 8


class Command(base.Command):
    help = "Run the site and its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="leave the jobs to `factcheck worker`")

    def handle(self, *, port: int, no_worker: bool, **options: Any) -> None:
        try:
            server = waitress.create_server(
                get_wsgi_application(),
                host="127.0.0.1",
                port=port,
                threads=THREADS,
                # Far enough above the upload limit that a near miss gets the form's own message.
                max_request_body_size=2 * settings.MAX_UPLOAD_BYTES,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on port {port} ({error}). Choose another with --port.") from error
        self.stdout.write(f"\nThe desk is at http://127.0.0.1:{port}/")
        if password := create_first_admin():
            self.stdout.write(f"Sign in as {FIRST_ADMIN} with the password {password}\nIt is shown only this once.")
        self.stdout.write("To set a new password: factcheck changepassword USERNAME\n\n")
        self.stdout.flush()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with nullcontext() if no_worker else embedded_worker():
            server.run()
