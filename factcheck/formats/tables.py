"""What CSV files and worksheets share: a header, and rows of cells below it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import HEAD_LINES
from factcheck.formats.problems import BadFile, BadRow, Problem
from factcheck.formats.text import CODE_FENCE

Row = tuple[int, Sequence[str]]  # a line number and the cells
INDEX = "index"  # the field for a first column with no name, in which pandas and R number the rows


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    cells: Sequence[str]
    known: int  # how many of the cells name a wanted field


def find_header(head: Iterable[Row], columns: Columns) -> Header | None:
    """The first row that names the most fields, so that a title such as "Claims" above it is passed over."""
    headers = (
        Header(line, cells, len(known)) for line, cells in head if columns.required in (known := columns.known(cells))
    )
    return max(headers, key=lambda header: header.known, default=None)


def no_header(columns: Columns) -> BadFile:
    name = columns.required
    return BadFile(
        f'no {name} column: one of the first {HEAD_LINES} rows must be a header with a column named "{name}". '
        f"For one {name} a line and no header, save the file as plain text (.txt)"
    )


def is_blank(cells: Sequence[str]) -> bool:
    text = "".join(cells).strip()
    return not text or bool(CODE_FENCE.fullmatch(text))


def table_records(header: Header, rows: Iterable[Row | Problem], columns: Columns) -> Iterator[Record | Problem]:
    try:
        positions = columns.locate(header.cells)
    except BadRow as error:
        raise BadFile(f"line {header.line}: {error}") from None
    if not header.cells[0].strip():
        positions[INDEX] = 0
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        line, cells = row
        if not is_blank(cells) and cells != header.cells:  # joined exports repeat their header
            yield Record(line, {field: cells[at] for field, at in positions.items() if at < len(cells)})
