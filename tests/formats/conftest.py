import io
import zipfile

import openpyxl
import pytest

from factcheck.formats.claims import read_claims
from factcheck.formats.documents import read_documents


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


@pytest.fixture(scope="session")
def documents():
    """Everything that `read_documents` yields for this text or these bytes."""

    def documents(content, name):
        return list(read_documents(io.BytesIO(content.encode() if isinstance(content, str) else content), name))

    return documents


@pytest.fixture(scope="session")
def zipped():
    def zipped(members, method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return file.getvalue()

    return zipped
