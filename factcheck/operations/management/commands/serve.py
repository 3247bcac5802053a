import os
import signal
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.channel import HTTPChannel
from waitress.server import create_server

from factcheck import memory
from factcheck.accounts.management import base
from factcheck.accounts.projects import FIRST_ADMIN, create_first_admin
from factcheck.jobs.embedded import embedded_worker
from factcheck.jobs.kinds import LANES
from factcheck.operations import bodies

THREADS = 8


class Command(base.Command):
    help = "Run the site and, unless CELERY_BROKER_URL is set, its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="leave the jobs to `factcheck worker`")

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        proxy: dict[str, Any] = {}
        if settings.TRUSTED_PROXY:  # from anyone else, waitress drops these headers
            headers = "x-forwarded-for x-forwarded-proto x-forwarded-host"
            proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": headers}
        HTTPChannel.parser_class = bodies.Parser
        memory.share_between_threads()
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=THREADS,
                connection_limit=1_000,  # browsers keep several open each
                asyncore_use_poll=True,
                max_request_body_size=bodies.USUAL_BYTES,
                **proxy,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on port {port} ({error}). Choose another with --port.") from error
        address = os.environ.get("FACTCHECK_URL") or f"http://127.0.0.1:{port}/"
        self.stdout.write(f"\nThe desk is at {address}")
        if password := create_first_admin():
            self.stdout.write(f"Sign in as {FIRST_ADMIN} with the password {password}\nIt is shown only this once.")
        self.stdout.write("To set a new password: factcheck changepassword USERNAME\n\n")
        self.stdout.flush()
        connection.close()
        import_module(settings.ROOT_URLCONF)  # before the workers start, and take the processor to load their models
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with ExitStack() as workers:
            for lane in [] if no_worker or settings.CELERY_BROKER_URL else LANES:
                workers.enter_context(embedded_worker(lane))
            server.run()
