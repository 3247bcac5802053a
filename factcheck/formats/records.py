"""Any supported file as numbered records. The content decides the format; the name only settles doubt."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import PurePath
from typing import BinaryIO, TypeVar

from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, shows_day_first
from factcheck.formats.delimited import SEPARATORS, Layout, find_layout, read_delimited, split_line
from factcheck.formats.json_files import (
    is_document,
    is_object_line,
    read_json_document,
    read_json_lines,
    read_json_list,
)
from factcheck.formats.limits import HEAD_LINES, MAX_CORPUS_BYTES, MAX_FILE_BYTES, check_size
from factcheck.formats.parquet import PARQUET_SIGNATURE, read_parquet
from factcheck.formats.problems import BadFile, BadRow, Problem
from factcheck.formats.tables import no_header
from factcheck.formats.text import CUE_TIMING, check_encoding, filled_lines, read_start
from factcheck.formats.workbook import ZIP_SIGNATURE, read_workbook

JSON_SUFFIXES = {".json", ".jsonl", ".ndjson", ".jsonld"}
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls"}
JSON_START = re.compile(r"""\s*(\{\s*["'}]|\[\s*(\{|\]\s*$|"[^\n]*"\s*(,|\]\s*$)))""")
MARKUP_START = re.compile(r"\s*(%PDF-|\{\\rtf|<\?xml|<!doctype|<html)", re.IGNORECASE)
CELL_BREAK = re.compile(r'^"|\t|[;|]\S|,[^\s\d"”]|\D,\d')
SNIFFED_CHARS = 20_000  # of each line: more than any header needs

Parsed = TypeVar("Parsed")


def parse_records(
    file: BinaryIO,
    name: str,
    columns: Columns,
    parse: Callable[[Record, DayFirst], Parsed],
    *,
    dates: Callable[[Record], Iterable[object]] = lambda record: [record.fields.get("date")],
    is_corpus: bool = False,
) -> Iterator[Parsed | Problem]:
    """What `parse` makes of each row, or the BadRow that it raises. `dates` tells where a row's dates are."""

    @cache
    def day_first() -> bool | None:  # a second pass, which only a date like 01/02/2024 sets off
        records = (record for record in read_records(file, name, columns, is_corpus) if isinstance(record, Record))
        orders = {shows_day_first(date) for record in records for date in dates(record)} - {None}
        return orders.pop() if len(orders) == 1 else None

    for record in read_records(file, name, columns, is_corpus):
        if isinstance(record, Problem):
            yield record
            continue
        try:
            yield parse(record, day_first)
        except BadRow as error:
            yield record.problem(str(error))


def read_records(file: BinaryIO, name: str, columns: Columns, is_corpus: bool = False) -> Iterator[Record | Problem]:
    """The file's rows in order. BadFile, if it comes, comes before the first of them."""
    check_size(file.seek(0, io.SEEK_END), MAX_CORPUS_BYTES if is_corpus else MAX_FILE_BYTES, "the file", "split it")
    start = read_start(file)
    if start.startswith(PARQUET_SIGNATURE):
        if not is_corpus:  # which only admins add: a small Parquet file can stand for any number of rows
            raise BadFile("Parquet is read only for corpora: save the file as CSV or JSON Lines")
        records = read_parquet(file, columns)
    else:
        records = iter(
            read_workbook(file, columns) if start.startswith(ZIP_SIGNATURE) else _read_text(file, name, columns)
        )
    if (first := next(records, None)) is None:
        raise BadFile("the file is empty: it holds no rows")
    yield first
    yield from records


def head_of(file: BinaryIO) -> list[tuple[int, str]]:
    """The first lines of a text file that are not blank, with their numbers."""
    check_encoding(file)
    return [(number, _shorten(line)) for number, line in islice(filled_lines(file), HEAD_LINES)]


def _read_text(file: BinaryIO, name: str, columns: Columns) -> Iterable[Record | Problem]:
    if MARKUP_START.match(read_start(file).replace(b"\0", b"").decode("ascii", "ignore")):  # in any encoding
        raise BadFile("the file is a formatted document: save it as plain text, CSV or .xlsx")
    head = head_of(file)
    if not head:
        return ()
    lines = [line for _, line in head]
    suffix = PurePath(name).suffix.lower()
    if JSON_START.match("".join(lines)):
        if not is_document(lines):
            return read_json_lines(file, columns)
        is_plain_list = lines[0].lstrip().startswith("[") and not columns.unwrap  # JSON-LD's items refer to each other
        return read_json_list(file, columns) if is_plain_list else read_json_document(file, columns)
    layout = find_layout(head, columns)
    if layout and (suffix in TABLE_SUFFIXES or _is_surely_header(layout, head)):
        return read_delimited(file, layout, columns)
    if any(map(is_object_line, lines)):
        return read_json_lines(file, columns)
    if any(map(CUE_TIMING.match, lines)):
        raise BadFile("the file holds subtitles, not rows: check it as an article, or add it to a corpus")
    if not all(map(_is_sentence, lines)):
        if suffix in TABLE_SUFFIXES or _is_table(lines, columns):
            raise no_header(columns)
        if suffix in JSON_SUFFIXES:
            return read_json_document(file, columns)
    return (Record(number, {columns.required: line}) for number, line in filled_lines(file))


def _shorten(line: str) -> str:
    return line if len(line) <= SNIFFED_CHARS else line[:SNIFFED_CHARS] + line[-10:]


def _is_surely_header(layout: Layout, head: Sequence[tuple[int, str]]) -> bool:
    """One known word in a plain list, as in "Text, he said, is dead.", must not turn the list into a table."""
    number, line = head[0]
    return layout.header.known > 1 or (layout.header.line == number and not _is_sentence(line))


def _is_sentence(line: str) -> bool:
    line = line.strip()
    return " " in line and line.rstrip("\"'”’)").endswith(tuple(".!?")) and not CELL_BREAK.search(line)


def _is_table(lines: Sequence[str], columns: Columns) -> bool:
    """Whether these are rows of cells, which must not be taken for one value a line."""
    if all("\t" in line.strip() for line in lines):
        return True
    splits = (split_line(lines[0], separator) for separator in SEPARATORS)
    return not _is_sentence(lines[0]) and any(len(cells) > 1 and columns.known(cells) for cells in splits)
