"""The database as a whole: preparing it, and reading it at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from filelock import FileLock

from factcheck.accounts.models import AuditEvent
from factcheck.accounts.projects import FIRST_PROJECT, create_project
from factcheck.home import private_file


def is_migrated() -> bool:
    """By the files' names: every command asks, and loading the migrations themselves takes a tenth of a second."""
    files = {
        (app.label, file.stem) for app in apps.get_app_configs() for file in Path(app.path).glob("migrations/0*.py")
    }
    return files <= MigrationRecorder(connection).applied_migrations().keys()


def prepare() -> None:
    """Create or upgrade the tables; a new desk gets its first project."""
    with migration_lock():
        if not is_migrated():
            call_command("migrate", verbosity=0, skip_checks=True)
        if not AuditEvent.objects.exists():
            create_project(name=FIRST_PROJECT, by=None)


@contextmanager
def migration_lock() -> Iterator[None]:
    """Many processes start at once on a new or upgraded desk; one migrates while the others wait."""
    if connection.vendor == "sqlite":
        with FileLock(settings.HOME / "migrate.lock"):
            private_file(Path(connection.settings_dict["NAME"]))
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('factcheck migrations'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('factcheck migrations'))")


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads inside see one moment, and hold up no writer (`atomic` would take SQLite's write lock)."""
    if connection.in_atomic_block:
        yield
        return
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
