"""The validation of one claim, and the shapes of its evidence."""

import datetime
import json

import pytest

from factcheck.formats import limits
from factcheck.formats.claims import ClaimRow, parse_claim
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import BadRow
from factcheck.nlp.inputs import Passage

DAY = datetime.date(2024, 3, 14)


def test_a_claim_alone():
    assert parse_claim({"claim": " Rents  fell -LRB- ﬁve \n"}) == ClaimRow(
        0, None, "Rents  fell -LRB- ﬁve", (), "", None, ""
    )


def test_every_field():
    record = {"id": 0, "claim": "One", "evidence": "Two", "speaker": "Ana", "date": DAY, "url": "www.example.org/x"}
    assert parse_claim(record, 3) == ClaimRow(3, "0", "One", (Passage("Two"),), "Ana", DAY, "https://www.example.org/x")


def test_placeholders_mean_no_date_and_no_link():
    assert parse_claim({"claim": "One", "date": "N/A", "url": "-"}) == parse_claim({"claim": "One"})


@pytest.mark.parametrize(
    ("evidence", "expected"),
    [
        (["", None, {}, []], []),
        (["a", {"Title": 1984, "Text": "b", "score": 1}], [Passage("a"), Passage("b", "1984")]),
        ({"text": "a", "line": "0", "date": "14 March 2024"}, [Passage("a", line=0, date=DAY)]),
        ([["a", "b"], ["c"]], [Passage("a"), Passage("b"), Passage("c")]),
    ],
)
def test_shapes_of_evidence(evidence, expected):
    assert list(parse_claim({"claim": "One", "evidence": evidence}).evidence) == expected


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"claim": " "}, "missing or empty"),
        ({"claim": 5}, "must be text"),
        ({"id": True}, "must be text"),
        ({"id": "1.23457E+18"}, "rounded"),
        ({"url": "javascript:alert(1)"}, "http://"),
        ({"url": "https://"}, "http://"),
        ({"url": "http://[x"}, "http://"),
        ({"url": "https://example.org/a https://example.org/b"}, "one web address"),
        ({"evidence": [{"text": "a", "url": "ftp://example.org"}]}, "the evidence link"),
        ({"evidence": [{"text": "a", "line": -1}]}, "whole number"),
        ({"evidence": [{"text": "", "title": "Rents"}]}, "'Rents' has no text"),
        ({"evidence": [{"body": "a"}]}, 'no "text"'),
        ({"evidence": [[[101, 202, "Some_Page", 3]]]}, "FEVER"),
        ({"evidence": 5}, "must be text, a list"),
    ],
)
def test_bad_values(fields, reason):
    with pytest.raises(BadRow, match=reason):
        parse_claim({"claim": "One", **fields})


@pytest.mark.parametrize(
    ("limit", "fields"),
    [
        (limits.MAX_CLAIM_CHARS, lambda size: {"claim": "é" * size}),
        (limits.MAX_ID_CHARS, lambda size: {"id": "x" * size}),
        (limits.MAX_NAME_CHARS, lambda size: {"speaker": "x" * size}),
        (limits.MAX_NAME_CHARS, lambda size: {"evidence": {"text": "a", "title": "x" * size}}),
        (limits.MAX_URL_CHARS, lambda size: {"url": "https://example.org/".ljust(size, "x")}),
        (limits.MAX_PASSAGES, lambda size: {"evidence": ["x"] * size}),
        (limits.MAX_EVIDENCE_CHARS, lambda size: {"evidence": ["x", "x" * (size - 1)]}),
    ],
)
def test_limits_are_exact_and_stated(limit, fields):
    assert parse_claim({"claim": "One", **fields(limit)}).claim
    with pytest.raises(BadRow, match=f"limit of {limit:,}"):
        parse_claim({"claim": "One", **fields(limit + 1)})


def test_our_own_output_loads(read):
    passages = (Passage("a", "A", "A_page", 17, "https://example.org", "Town News", DAY), Passage("b"))
    output = {"id": None, "claim": "One", "correction": None, "evidence": list(map(passage_record, passages))}
    assert read(json.dumps(output), "a.jsonl") == [ClaimRow(1, None, "One", passages, "", None, "")]


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("evidence", '[{"title": "T", "text": "a"}, "b"]', [Passage("a", "T"), Passage("b")]),
        ("evidence", "['a', 'b']", [Passage("a"), Passage("b")]),
        ("evidence", "[]", []),
        ("evidence", "[1] See [2]", [Passage("[1] See [2]")]),
        ("evidence", "[[Rents]]", [Passage("[[Rents]]")]),
        ("evidence|evidence_title", '["a", "b"]|T', [Passage("a", "T"), Passage("b", "T")]),
        ("Evidence 10|Evidence 2|Evidence 3|Evidence", "c|b||a", [Passage("a"), Passage("b"), Passage("c")]),
        ("evidence1|evidence2|evidence title", "a||T", [Passage("a", "T")]),
        (
            "evidence 1|evidence 1 link|evidence 2|evidence_publisher_2|evidence.2.date",
            "a|https://example.org|b|Town News|2024-03-14",
            [Passage("a", url="https://example.org"), Passage("b", publisher="Town News", date=DAY)],
        ),
    ],
)
def test_evidence_in_a_table(read, header, cells, expected):
    [row] = read(f"claim|{header}\nOne|{cells}\n")
    assert list(row.evidence) == expected


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ('[{"text": "a"', "looks like JSON"),
        ('[[[1, 2, "P", 3], 4]]', "FEVER"),
        pytest.param(str(["a"] * 50_000), "longer than the limit", id="long"),
    ],
)
def test_a_bad_evidence_cell(read, cell, reason):
    [problem] = read(f"claim|evidence\nOne|{cell}\n")
    assert reason in problem.reason
