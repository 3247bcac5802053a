"""Excel workbooks (.xlsx)."""

import datetime
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO

from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import HEAD_LINES, MAX_SHEET_COLUMNS, MAX_SHEET_ROWS, MAX_WORKBOOK_BYTES, check_size
from factcheck.formats.problems import BadFile, Problem, quote
from factcheck.formats.tables import Row, find_header, no_header, table_records

ZIP_SIGNATURE = b"PK\x03\x04"
ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-F])_")  # how Excel stores a carriage return


def read_workbook(file: BinaryIO, columns: Columns) -> list[Record | Problem]:
    """The whole sheet at once, so that damage near its end cannot leave it half imported."""
    import openpyxl  # slow to import, and most files are text

    try:
        with zipfile.ZipFile(file) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())  # zipfile reads no more than is declared
        check_size(unpacked, MAX_WORKBOOK_BYTES, "unpacked, the workbook", 'save it as "CSV UTF-8"')
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and extensions that openpyxl drops
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)) as book,
        ):
            return _read_sheets([sheet for sheet in book.worksheets if sheet.sheet_state == "visible"], columns)
    except BadFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise BadFile('the file is damaged or is not an Excel workbook: save it as .xlsx or "CSV UTF-8"') from error


def _read_sheets(sheets: list[Any], columns: Columns) -> list[Record | Problem]:
    tables = [
        (sheet, header)
        for sheet in sheets
        if (header := find_header(islice(_rows(sheet, MAX_SHEET_COLUMNS), HEAD_LINES), columns))
    ]
    if not tables:
        raise no_header(columns)
    (sheet, header), *others = sorted(tables, key=lambda table: -table[1].known)
    rows = islice(_rows(sheet, len(header.cells)), header.line, None)
    unread = [
        Problem(
            its_header.line,
            f"the sheet {quote(other.title)} was not read, only {quote(sheet.title)}: save it as a file of its own",
        )
        for other, its_header in others
    ]
    return [*table_records(header, rows, columns), *unread]


def _rows(sheet: Any, width: int) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a smaller sheet than they write
    for number, row in enumerate(sheet.iter_rows(max_col=width), 1):
        if number > MAX_SHEET_ROWS:
            raise BadFile(f"the sheet has more than the limit of {MAX_SHEET_ROWS:,} rows")
        cells = [_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _text(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case str():
            return ESCAPED_CONTROL.sub(lambda escape: chr(int(escape[1], 16)), value)
        case bool():
            return str(value).upper()
        case datetime.datetime():
            return value.isoformat().removesuffix("T00:00:00")
        case float() if abs(value) >= 1e15:
            return f"{value:.14E}"  # Excel keeps 15 digits: do not pass the rest off as real
        case int() | float() if value == int(value):
            padded = set(cell.number_format) == {"0"}  # the format 000 shows 7 as 007
            return str(int(value)).zfill(len(cell.number_format) if padded else 0)
    return str(value)
