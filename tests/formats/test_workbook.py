import datetime
import io
import zipfile

import pytest

from factcheck.formats import workbook as workbook_module
from factcheck.formats.problems import BadFile


def test_a_sheet_with_a_title_and_typed_cells(read, workbook):
    content = workbook(
        [["Read me first"]],
        [
            ["Claims"],
            [],
            [None, "ID", "Claim", "Date"],
            [None, 12, "One_x000D_\ntwo", datetime.datetime(2024, 2, 1, 9), "a note in the margin"],
            [],
            [None, "1234567890123456789", "N/A"],
            [None, 7, "None"],
        ],
        adjust=lambda book: setattr(book["Week 2"]["B7"], "number_format", "000"),
    )
    assert [(row.line, row.id, row.claim, row.date) for row in read(content, "misnamed.csv")] == [
        (4, "12", "One\r\ntwo", datetime.date(2024, 2, 1)),
        (6, "1234567890123456789", "N/A", None),
        (7, "007", "None", None),
    ]


def test_an_id_that_excel_rounded(read, workbook):
    [problem] = read(workbook([["id", "claim"], [1.234567890123456789e18, "One"]]))
    assert "format the column as text" in problem.reason


def test_a_second_sheet_of_claims_is_reported(read, workbook):
    good, problem = read(workbook([["claim"], ["One"]], [["claim"], ["Two"]]))
    assert good.claim == "One"
    assert "'Week 2' was not read" in problem.reason


def test_no_claim_column(read, workbook):
    with pytest.raises(BadFile, match="no claim column"):
        read(workbook([["name"], ["Ana"]]))


def test_a_damaged_workbook(read, workbook):
    with pytest.raises(BadFile, match="damaged"):
        read(workbook([["claim"], ["One"]])[:-100])


def test_a_small_file_that_unpacks_past_the_limit(read, workbook, monkeypatch):
    monkeypatch.setattr(workbook_module, "MAX_WORKBOOK_BYTES", 1_000_000)
    file = io.BytesIO(workbook([["claim"], ["One"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 1_000_000)
    with pytest.raises(BadFile, match="limit of 1 MB"):
        read(file.getvalue())


def test_too_many_rows(read, workbook, monkeypatch):
    monkeypatch.setattr(workbook_module, "MAX_SHEET_ROWS", 2)
    with pytest.raises(BadFile, match="limit of 2 rows"):
        read(workbook([["claim"], [], ["One"]]))
