"""A large desk from a small one: the database copies its rows, with their keys moved along."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Field, Max, Min, Model, QuerySet

DAYS = 365
# What makes each copy differ. `s` is the row that is copied, and `c` the copy.
OWN_VALUES = {
    "claims_claim.reference": "'c' || ({key})",
    "claims_claim.text": "s.text || ' Case ' || ({key}) || '.'",
    "annotation_statement.reference": "'c' || ({key})",
    "annotation_item.day": "c.day",
    "annotation_label.day": "c.day",
    "articles_article.fingerprint": "'c' || ({key})",
    "publishing_publication.key": "'c' || ({key})",
}
CARELESS = {  # each setting while copying, and afterwards
    "sqlite": {"PRAGMA foreign_keys": ("OFF", "ON"), "PRAGMA journal_mode": ("MEMORY", "WAL")},
    "postgresql": {"SET session_replication_role": ("replica", "origin")},
}


@contextmanager
def carelessly() -> Iterator[None]:
    """Copies need no checking of their keys. In PostgreSQL this takes a superuser."""
    for setting, (value, _) in CARELESS[connection.vendor].items():
        run(f"{setting} = {value}")
    yield
    for setting, (_, value) in CARELESS[connection.vendor].items():
        run(f"{setting} = {value}")


def run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)


@transaction.atomic
def multiply(originals: Sequence[QuerySet[Any]], times: int) -> None:
    """The originals must be the newest rows of their tables. Rows of other tables are shared by all copies."""
    ranges = {rows.model: rows.aggregate(Min("pk"), Max("pk")).values() for rows in originals if rows.exists()}
    strides = {model: last - first + 1 for model, (first, last) in ranges.items()}
    days = [datetime.date.today() - datetime.timedelta(DAYS - DAYS * n // times) for n in range(1, times)]
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE copies (n integer PRIMARY KEY, day date)")
        cursor.executemany("INSERT INTO copies VALUES (%s, %s)", list(enumerate(days, start=1)))
        for model, (first, _) in ranges.items():
            table, key, fields = model._meta.db_table, model._meta.pk.column, model._meta.concrete_fields
            columns = ", ".join(f'"{field.column}"' for field in fields)
            values = ", ".join(OWN_VALUES.get(f"{table}.{f.column}") or _moved(f, strides) for f in fields)
            values = values.format(key=_moved(model._meta.pk, strides))
            cursor.execute(f"CREATE TEMPORARY TABLE originals AS SELECT * FROM {table} WHERE {key} >= {first}")
            # The rows are stored in the order of their keys, as on a desk that grew.
            order = f"ORDER BY c.n, s.{key}" * (connection.vendor == "postgresql")
            cursor.execute(
                f"INSERT INTO {table} ({columns}) SELECT {values} FROM copies c CROSS JOIN originals s {order}"
            )
            cursor.execute("DROP TABLE originals")
        cursor.execute("DROP TABLE copies")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(ranges)):
            cursor.execute(statement)


def _moved(field: "Field[Any, Any]", strides: dict[type[Model], int]) -> str:
    key: Any = field
    while key.is_relation:
        key = key.target_field
    is_moved = key.primary_key and key.model in strides
    return f's."{field.column}"' + (f" + c.n * {strides[key.model]}" if is_moved else "")
