"""Many rows at once, without the work that Django does for each value. No `save` or signal runs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from operator import itemgetter
from typing import Any, TypeVar

from django.db import connection, models, transaction
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

from factcheck.formats.jsonl import encode

MOST_PARAMETERS = 32_766  # of a statement, in SQLite
HEAVY_WRITING = {"cache_size": 16_000, "wal_autocheckpoint": 32_000, "synchronous": "NORMAL"}  # sizes in 4 KB pages
PLAIN = (models.CharField, models.TextField, models.IntegerField, models.FloatField, models.BooleanField)
Item = TypeVar("Item")
Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        yield batch


def pages(rows: QuerySet[Any, Any], size: int) -> Iterator[list[Any]]:
    """By rising key, each page as quick as the first. A row is an instance, or a tuple that starts with the key."""
    rows = rows.order_by("pk")
    page = list(rows[:size])
    while page:
        last = page[-1].pk if isinstance(page[-1], Model) else page[-1][0]
        yield page
        page = list(rows.filter(pk__gt=last)[:size]) if len(page) == size else []


def among(rows: Rows, field: str, values: Sequence[str] | Sequence[int]) -> Rows:
    """As `field__in`, with all the values in one parameter."""
    if not values:
        return rows.none()
    if connection.vendor == "postgresql":
        kind = "text" if isinstance(values[0], str) else "bigint"
        listed = RawSQL(f"SELECT unnest(%s::{kind}[])", [list(values)])
    else:
        listed = RawSQL("SELECT value FROM json_each(%s)", [encode(values).decode()])
    return rows.filter(**{f"{field}__in": listed})


@contextmanager
def heavy_writing() -> Iterator[None]:
    """Ids in no order touch the same index pages again and again. SQLite then keeps those at hand for longer.

    Nor does it wait for the disk at each commit: the first commit afterwards does that for them all.
    """
    applies = connection.vendor == "sqlite" and not connection.in_atomic_block
    with connection.cursor() as cursor, ExitStack() as restoring:
        for name, value in HEAVY_WRITING.items() if applies else ():
            (usual,) = cursor.execute(f"PRAGMA {name}").fetchone()
            restoring.callback(cursor.execute, f"PRAGMA {name} = {usual}")
            cursor.execute(f"PRAGMA {name} = {value}")
        yield


def analyse(tables: Iterable[type[Model]]) -> None:
    """Until it learns of a load, PostgreSQL may read all of it for each batch. Autovacuum can be a minute late."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for meta in (model._meta for model in tables):
            keys = [_column(f) for f in meta.concrete_fields if f.primary_key or f.is_relation or f.choices]  # quick
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {meta.db_table} ({', '.join(keys)})")


def insert(template: Model, rows: Sequence[Mapping[str, Any]]) -> Sequence[int]:
    """Store a copy of an unsaved instance for each row, and return their keys.

    A row holds what differs from the template, by attribute name, such as `job_id`. All rows have the same names.
    """
    if not rows:
        return []
    model, columns = type(template), {name: list(map(itemgetter(name), rows)) for name in rows[0]}
    key = model._meta.pk.attname
    with transaction.atomic(savepoint=False):
        columns[key] = columns.get(key) or _new_keys(model, len(rows))
        shared = {field.attname: getattr(template, field.attname) for field in model._meta.concrete_fields}
        write(model, columns, {name: value for name, value in shared.items() if name not in columns})
    return columns[key]


def write(model: type[Model], columns: Mapping[str, Sequence[Any]], shared: Mapping[str, Any]) -> None:
    """Rows that have their keys: `columns` holds a value for each of them, and `shared` one for all."""
    fields = {field.attname: field for field in model._meta.concrete_fields}
    target = f"{model._meta.db_table} ({', '.join(_column(fields[name]) for name in [*shared, *columns])})"
    common = tuple(_stored(fields[name], [value])[0] for name, value in shared.items())
    rows = zip(*(_stored(fields[name], values) for name, values in columns.items()), strict=True)
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(common + row)
            return
        # Not `executemany`, which after each row would wait for Python's lock while it holds the database's.
        left = len(next(iter(columns.values())))
        while left:
            # A power of two, since each size of statement stays in the connection's cache.
            size = 1 << min(left, MOST_PARAMETERS // len(fields)).bit_length() - 1
            values = ",".join([f"({','.join(['%s'] * len(columns))})"] * size)
            statement = f"INSERT INTO {target} SELECT {'%s, ' * len(common)}* FROM (VALUES {values})"
            cursor.execute(statement, [*common, *chain.from_iterable(islice(rows, size))])
            left -= size


def _column(field: "models.Field[Any, Any]") -> str:
    return connection.ops.quote_name(str(field.column))


def _stored(field: "models.Field[Any, Any]", values: Sequence[Any]) -> Sequence[Any]:
    if field.is_relation or isinstance(field, PLAIN):
        return values
    if isinstance(field, models.JSONField):
        return [None if value is None else encode(value).decode() for value in values]
    database = transaction.get_connection()  # `connection` would look it up for each value
    prepared = {value: field.get_db_prep_save(field.to_python(value), database) for value in set(values)}
    return list(map(prepared.__getitem__, values))


def _new_keys(model: type[Model], count: int) -> list[int]:
    """In a transaction, which in SQLite keeps out other writers until the keys are used."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "(SELECT pg_get_serial_sequence(%s, 'id')::regclass)"
            cursor.execute(f"SELECT nextval({sequence}) FROM generate_series(1, %s)", [table, count])
            return [key for (key,) in cursor.fetchall()]
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        (last,) = cursor.fetchone()
        return list(range(last + 1, last + 1 + count))
