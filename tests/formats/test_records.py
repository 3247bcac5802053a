"""Encodings, telling the formats apart, and the limits on a file."""

import codecs
import io
import tracemalloc

import pytest

from factcheck.formats import json_files, records, text
from factcheck.formats.claims import read_claims
from factcheck.formats.columns import Columns, Record
from factcheck.formats.limits import MAX_ROW_CHARS
from factcheck.formats.problems import BadFile, Problem

CLAIMS = ["The café opened, then shut.", "Rents fell."]
FILES = {
    "jsonl": '{"claim": "The café opened, then shut."}\n{"claim": "Rents fell."}\n',
    "json": '[\n  {"claim": "The café opened, then shut."},\n  {"claim": "Rents fell."}\n]',
    "csv": 'id,claim\n1,"The café opened, then shut."\n2,Rents fell.\n',
    "tsv": "id\tclaim\n1\tThe café opened, then shut.\n2\tRents fell.\n",
    "txt": "The café opened, then shut.\n\n  Rents fell.",
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "A.CSV", "a.tsv", "a.txt", "a.xlsx", "a"])
def test_the_content_decides_the_format(read, kind, name):
    assert [row.claim for row in read(FILES[kind], name)] == CLAIMS


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_byte_order_marks_and_line_endings(read, monkeypatch, kind, encoding, ending):
    monkeypatch.setattr(text, "BLOCK_BYTES", 3)  # cut characters and line endings in two
    content = ("\ufeff" + FILES[kind].replace("\n", ending)).encode(encoding)
    assert read(content, f"a.{kind}") == read(FILES[kind], f"a.{kind}")


@pytest.mark.parametrize("kind", FILES)
def test_a_markdown_fence_is_skipped(read, kind):
    assert [row.claim for row in read(f"```{kind}\n{FILES[kind]}\n```\n", f"a.{kind}")] == CLAIMS


def test_bom_crlf_blank_line_and_line_separator_inside_a_string(read):
    rows = read(codecs.BOM_UTF8 + '{"claim": "One\u2028two"}\r\n\r\n{"claim": "Three\x85four"}\r\n'.encode(), "a.jsonl")
    assert [(row.line, row.claim) for row in rows] == [(1, "One\u2028two"), (3, "Three\x85four")]


def test_excels_legacy_encoding_is_refused_before_any_row():
    content = ("claim\n" + "Rents fell.\n" * 30_000 + "Café\n").encode("cp1252")
    with pytest.raises(BadFile, match=r'line 30002 .*"CSV UTF-8"'):
        next(read_claims(io.BytesIO(content), "a.csv"))


@pytest.mark.parametrize("content", ["", " \r\n\n", "\ufeff", "[]", "id,claim\n,\n"])
def test_a_file_without_rows(read, content):
    with pytest.raises(BadFile, match="empty"):
        read(content)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("name,age\nAna,30\n", "a.csv"),
        ("1,Rents fell.\n2,Pay rose.\n", "a.csv"),
        ("1\tRents fell.\n2\tPay rose.\n", "a.txt"),
        ("id;remark\n1;Rents fell.\n", "a"),
    ],
)
def test_a_table_without_a_claim_column(read, content, name):
    with pytest.raises(BadFile, match="no claim column"):
        read(content, name)


@pytest.mark.parametrize(
    "lines",
    [
        ["[Video] Rents fell", "Pay rose"],
        ["Text, he said, is dead.", "Pay rose."],
        ["Rents fell", "Statement", "Pay rose"],
        ['"Never" was her answer', "=SUM(A1)", '"Unclosed'],
    ],
)
def test_plain_lines_stay_as_written(read, lines):
    assert [row.claim for row in read("\n".join(lines), "a.txt")] == lines


def test_a_formatted_document_is_not_read_as_lines(read):
    with pytest.raises(BadFile, match="plain text"):
        read("{\\rtf1\\ansi Rents fell.}", "a.txt")


@pytest.mark.parametrize(("module", "limit"), [(records, "MAX_FILE_BYTES"), (json_files, "MAX_JSON_BYTES")])
def test_a_file_past_its_limit(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(BadFile, match="larger than the limit"):
        read('{"claims": ["One", "Two"]}')


@pytest.mark.parametrize(("header", "row"), [("", '{"claim": "%s"}\n'), ("id,claim\n", "1,%s\n"), ("", "%s\n")])
def test_an_overlong_row_costs_only_itself(read, header, row):
    long, good = read(header + row % ("x" * 2 * MAX_ROW_CHARS) + row % "Rents fell.", "a")
    assert "longer than the limit" in long.reason
    assert (good.line, good.claim) == (long.line + 1, "Rents fell.")


@pytest.mark.parametrize(("header", "row"), [("", '{"claim": "%s"}\n'), ("id,claim\n", "1,%s\n")])
def test_large_files_stream(monkeypatch, header, row):
    monkeypatch.setattr(text, "BLOCK_BYTES", 8_000)
    content = (header + row % ("x" * 900) * 3_000).encode()
    tracemalloc.start()
    count = sum(not isinstance(row, Problem) for row in read_claims(io.BytesIO(content), "a"))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 3_000
    assert peak < len(content) / 3


def test_other_importers_bring_their_own_columns():
    columns = Columns("label", {"label": ("verdict",), "annotator": ()})
    found = records.read_records(io.BytesIO(b"Annotator;Verdict;note\nana;REFUTES;x\n"), "a.csv", columns)
    assert list(found) == [Record(2, {"annotator": "ana", "label": "REFUTES"})]
