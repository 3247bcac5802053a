"""The whole desk in one zip file that either database can load: a JSONL file for each table, adapters and corpora."""

import json
import shutil
from io import BufferedReader
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from correction.purge import scrub
from factcheck.accounts import audit, bulk, database
from factcheck.accounts.errors import Refusal
from factcheck.evidence import index
from factcheck.evidence.corpora import erase_folders
from factcheck.evidence.models import CORPORA, UPLOAD, Corpus
from factcheck.formats.jsonl import json_lines

FORMAT = 1
MANIFEST = "manifest.json"
FOLDERS = ["adapters"]  # of the data folder
PASSING = {"jobs.worker", "evidence.search"}  # true only while the desk runs
SIGNS_OF_USE = {"accounts.user", "claims.claim", "evidence.corpus"}
ROWS_AT_ONCE = 1_000
Migration = tuple[str, str]


def back_up(file: IO[bytes]) -> int:
    """Copy the tables as they stand, even if this release has not migrated them yet. Return the number of rows."""
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, database.snapshot():
        executor = MigrationExecutor(connection)
        migrations = sorted(key for key in executor.loader.applied_migrations if _is_ours(key[0]))
        if not migrations:
            raise Refusal("There is no desk here to back up. Check FACTCHECK_HOME and DATABASE_URL.")
        tables: dict[str, dict[str, Any]] = {}
        for model in _models(executor, migrations):
            columns = [field.attname for field in model._meta.concrete_fields]
            with archive.open(_entry(model), "w", force_zip64=True) as entry:
                count = 0
                for rows in bulk.pages(model._default_manager.values_list("pk", *columns), ROWS_AT_ONCE):
                    entry.write(json_lines(row[1:] for row in rows))
                    count += len(rows)
            tables[model._meta.label_lower] = {"columns": columns, "rows": count}
        for path in (path for folder in FOLDERS for path in sorted((settings.HOME / folder).rglob("*"))):
            archive.write(path, path.relative_to(settings.HOME))
        for folder in _corpus_folders():
            with index.snapshot(folder, also=f"*{UPLOAD}") as files:
                for name, source in files.items():
                    with archive.open(f"{CORPORA}/{folder.name}/{name}", "w", force_zip64=True) as entry:
                        shutil.copyfileobj(source, entry)
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations, "tables": tables}))
    return sum(table["rows"] for table in tables.values())


def restore(path: Path, *, replace: bool) -> int:
    """All or nothing. The rows go into the tables of the release that wrote them, which are then migrated."""
    try:
        with ZipFile(path) as archive, database.migration_lock():
            manifest = _manifest(archive)
            models = _make_room([(app, name) for app, name in manifest["migrations"]], replace)
            replaced = _corpus_folders()
            with bulk.heavy_writing(), transaction.atomic():
                tables = [model._meta.db_table for model in models] + ["django_session"]
                connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables, allow_cascade=True))
                count = sum(_load(archive, model, **manifest["tables"][model._meta.label_lower]) for model in models)
                with connection.cursor() as cursor:
                    for statement in connection.ops.sequence_reset_sql(no_style(), models):
                        cursor.execute(statement)
            bulk.analyse(models)
            erase_folders([*replaced, *_corpus_folders()])
            for folder in _corpus_folders():
                folder.mkdir(mode=0o700, parents=True)
            files = [name for name in archive.namelist() if name.split("/")[0] in (*FOLDERS, CORPORA)]
            archive.extractall(settings.HOME, files)
    except (BadZipFile, KeyError, ValueError) as error:
        raise Refusal(f"{path.name} is not a whole backup, so nothing was changed ({error}).") from error
    except (DataError, IntegrityError, ValidationError) as error:
        reason = str(error).partition("\n")[0]  # PostgreSQL goes on to quote the row
        raise Refusal(f"The rows of {path.name} do not fit the tables, so nothing was changed ({reason}).") from error
    database.prepare()
    audit.record("restored a backup", by=None, project=None)
    if replace:
        scrub()
    return count


def _corpus_folders() -> list[Path]:
    if Corpus._meta.db_table not in connection.introspection.table_names():  # not yet migrated
        return []
    return [corpus.folder for corpus in Corpus.objects.only("key")]


def _manifest(archive: ZipFile) -> Any:
    if damaged := archive.testzip():
        raise BadZipFile(f"{damaged} is damaged")
    manifest = json.loads(archive.read(MANIFEST))
    if manifest["format"] != FORMAT:
        raise Refusal("The backup was made by a newer release. Upgrade, then restore it.")
    return manifest


def _make_room(migrations: list[Migration], replace: bool) -> list[type[Model]]:
    executor = MigrationExecutor(connection)
    applied = [key for key in executor.loader.applied_migrations if _is_ours(key[0])]
    if not set(applied) <= set(migrations):
        raise Refusal("The backup is from an older release. Restore it into a new, empty database or data folder.")
    in_use = (model for model in _models(executor, applied) if model._meta.label_lower in SIGNS_OF_USE)
    if not replace and any(model._default_manager.exists() for model in in_use):
        raise Refusal("This desk already has users, claims or corpora. To erase them and restore, add --replace.")
    models = _models(executor, migrations)
    executor.migrate([key for key in migrations if key not in applied] + executor.loader.graph.leaf_nodes("sessions"))
    return models


def _models(executor: MigrationExecutor, migrations: list[Migration]) -> list[type[Model]]:
    if not set(migrations) <= executor.loader.graph.nodes.keys():
        raise Refusal("The data is from a newer release. Upgrade first.")
    models = executor.loader.project_state(migrations).apps.get_models()
    return [model for model in models if _is_ours(model._meta.app_label) and model._meta.label_lower not in PASSING]


def _is_ours(app: str) -> bool:
    return app in ("correction", "publishing", "annotation") or f"factcheck.{app}" in settings.INSTALLED_APPS


def _entry(model: type[Model]) -> str:
    return f"tables/{model._meta.label_lower}.jsonl"


def _load(archive: ZipFile, model: type[Model], columns: list[str], rows: int) -> int:
    with archive.open(_entry(model)) as entry:
        for batch in bulk.batched(map(msgspec.json.decode, BufferedReader(entry)), ROWS_AT_ONCE):  # type: ignore[type-var]
            bulk.write(model, dict(zip(columns, zip(*batch, strict=True), strict=True)), {})
    if model._default_manager.count() != rows:
        raise ValueError(f"{model._meta.label_lower} lacks rows")
    return rows
