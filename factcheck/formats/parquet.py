"""Parquet files, a few rows at a time."""

import math
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import BinaryIO
from uuid import UUID

from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import MAX_ROW_GROUP_BYTES, check_size
from factcheck.formats.problems import BadFile, BadRow, Problem

PARQUET_SIGNATURE = b"PAR1\x15"  # with the first byte of a page header, which no text has
ROWS_AT_ONCE = 128
BUFFER_BYTES = 1 << 20


def read_parquet(file: BinaryIO, columns: Columns) -> Iterator[Record | Problem]:
    """A record's `line` is its row number. Damage shows only when it is reached, and costs its row group."""
    import pyarrow  # slow to import, and most files are text
    from pyarrow.parquet import ParquetFile

    damage = (pyarrow.ArrowException, OSError, ValueError, OverflowError)
    try:
        table = ParquetFile(file, buffer_size=BUFFER_BYTES, pre_buffer=False)
        headers = table.schema_arrow.names
        wanted = {field: headers[position] for field, position in columns.locate(headers).items()}
        groups = [table.metadata.row_group(index) for index in range(table.num_row_groups)]
    except BadRow as error:
        raise BadFile(str(error)) from None
    except damage as error:
        raise BadFile("the Parquet file is damaged or cut short: save or download it again") from error
    if columns.required not in wanted:
        raise BadFile(f'no {columns.required} column: the file must have a column named "{columns.required}"')
    for group in groups:
        check_size(group.total_byte_size, MAX_ROW_GROUP_BYTES, "a row group", "save it with a smaller row_group_size")
    end = 0
    for index, group in enumerate(groups):
        number, end = end, end + group.num_rows
        # Each row of a batch may repeat one value that is as large as the whole group.
        size = min(ROWS_AT_ONCE, MAX_ROW_GROUP_BYTES // max(group.total_byte_size, 1))
        try:
            for batch in table.iter_batches(size, [index], list(wanted.values()), use_threads=False):
                for row in batch.to_pylist():
                    number += 1
                    yield Record(number, {field: _plain(row[header]) for field, header in wanted.items()})
        except damage:
            yield Problem(number + 1, f"rows {number + 1:,} to {end:,} are damaged: save or download the file again")


def _plain(value: object) -> object:
    """As JSON would hold it. pandas fills an empty column with NaN, and Hive and Impala write text as bytes."""
    match value:
        case float() if math.isnan(value):
            return None
        case Decimal() | UUID():
            return str(value)
        case bytes():
            with suppress(UnicodeDecodeError):
                return value.decode()
    return value
