"""CSV and TSV, with any common separator."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import BinaryIO

from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import HEAD_LINES, MAX_ROW_CHARS
from factcheck.formats.problems import Problem, quote
from factcheck.formats.tables import Header, Row, find_header, is_blank, table_records
from factcheck.formats.text import ROW_TOO_LONG, read_lines

SEPARATORS = "\t,;|"  # tab first: a file with one column is then not cut at its commas
SEPARATOR_HINT = re.compile(r'"?sep=(.)', re.IGNORECASE)
BAD_QUOTE = 'a quotation mark is unclosed or misplaced: put the whole cell in quotes and double those inside it ("")'

# The default of 131,072 is less than a valid evidence cell can take.
csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))


@dataclass(frozen=True, slots=True)
class Layout:
    separator: str
    header: Header


def find_layout(head: Sequence[tuple[int, str]], columns: Columns) -> Layout | None:
    """The separator under which the first lines hold the best header."""
    hint = SEPARATOR_HINT.match(head[0][1])
    layouts = [
        Layout(separator, header)
        for separator in (hint[1] if hint else "") + SEPARATORS
        if (header := find_header(((number, split_line(line, separator)) for number, line in head), columns))
    ]
    return max(layouts, key=lambda layout: (layout.header.known, len(layout.header.cells)), default=None)


def read_delimited(file: BinaryIO, layout: Layout, columns: Columns) -> Iterator[Record | Problem]:
    rows = _rows(islice(read_lines(file), layout.header.line, None), layout)
    return table_records(layout.header, _refuse_surplus(rows, layout), columns)


def split_line(line: str, separator: str) -> list[str]:
    """The cells of a line that is a whole row, or none if its quotes make no sense."""
    with suppress(csv.Error):
        return next(_reader([line], separator))
    # Typed files and most TSV writers escape nothing, as in: "Never" was her answer.
    cells = line.rstrip("\r\n").split(separator)
    return [] if any(cell.count('"') % 2 or re.fullmatch(r'\s*".*"\s*', cell) for cell in cells) else cells


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)


class _Lines:
    """Feeds the CSV reader, and keeps the current row's lines in case they have to be read again."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._unread: str | None = None
        self._row: list[str] = []
        self._chars = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line, self._unread = self._unread or next(self._lines), None
        self._row.append(line)
        self._chars += len(line)
        if self._chars > MAX_ROW_CHARS:
            raise csv.Error
        return line

    def end_row(self) -> list[str]:
        row, self._row, self._chars = self._row, [], 0
        return row

    def unread(self, line: str) -> None:
        self._unread = line


def _rows(text: Iterator[str], layout: Layout) -> Iterator[Row | Problem]:
    lines = _Lines(text)
    reader = _reader(lines, layout.separator)
    number = layout.header.line + 1
    doubtful = 0  # the line on which a broken row stopped: it may be the end of that row's cell
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            # An unclosed quote has taken the lines after it too. Give them a second chance.
            taken = lines.end_row()
            if len(taken) > 1:
                lines.unread(taken.pop())
                doubtful = number + len(taken)
            yield from (_rescue(at, line, layout) for at, line in enumerate(taken, number) if line.strip())
        else:
            taken = lines.end_row()
            if len(taken) > 1 and _are_rows(taken, layout):
                yield Problem(number, f"lines {number} to {number + len(taken) - 1} run together, as {BAD_QUOTE}")
            elif number == doubtful and not is_blank(cells) and len(cells) != len(layout.header.cells):
                yield Problem(number, BAD_QUOTE)
            else:
                yield number, cells
        number += len(taken)


def _rescue(number: int, line: str, layout: Layout) -> Row | Problem:
    if len(line) > MAX_ROW_CHARS:
        return Problem(number, ROW_TOO_LONG)
    cells = split_line(line, layout.separator)
    return (number, cells) if len(cells) == len(layout.header.cells) else Problem(number, BAD_QUOTE)


def _are_rows(lines: Sequence[str], layout: Layout) -> bool:
    """Whether each line of a long cell is a full row, as when a later stray quote closes an unclosed one."""
    between_cells = re.compile(re.escape(layout.separator) + "(?! )")  # in prose, a space follows
    needed = len(layout.header.cells) - 1
    return needed > 0 and all(len(between_cells.findall(line)) == needed for line in lines if line.strip())


def _refuse_surplus(rows: Iterator[Row | Problem], layout: Layout) -> Iterator[Row | Problem]:
    """An unquoted separator shifts cells to the right, so even an empty surplus cell is a sign of a misread row."""
    names = layout.header.cells
    named = max(position for position, name in enumerate(names, 1) if name.strip())
    head = list(islice(rows, HEAD_LINES))
    widths = [len(row[1]) for row in head if not isinstance(row, Problem) and not is_blank(row[1])]
    # Some programs end every row but the header with a separator.
    allowed = max(len(names), min(widths)) if len(widths) > 1 else len(names)
    for row in chain(head, rows):
        if not isinstance(row, Problem):
            number, cells = row
            if len(cells) > named and not is_blank(cells[named:] if len(cells) <= allowed else cells):
                row = Problem(
                    number,
                    f"the row has {len(cells)} cells but the header names {named}: "
                    f"put quotes around a cell that holds {quote(layout.separator)}, or name the extra column",
                )
        yield row
