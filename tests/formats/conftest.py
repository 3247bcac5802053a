import io

import openpyxl
import pytest

from factcheck.formats.claims import read_claims


@pytest.fixture(scope="session")
def read():
    """Everything that `read_claims` yields for this text or these bytes."""

    def read(content, name="claims.csv"):
        return list(read_claims(io.BytesIO(content.encode() if isinstance(content, str) else content), name))

    return read


@pytest.fixture(scope="session")
def workbook():
    """The bytes of a workbook with a sheet for each list of rows."""

    def workbook(*sheets, adjust=lambda book: None):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for number, rows in enumerate(sheets, 1):
            sheet = book.create_sheet(f"Week {number}")
            for row in rows:
                sheet.append(row)
        adjust(book)
        book.save(file := io.BytesIO())
        return file.getvalue()

    return workbook
