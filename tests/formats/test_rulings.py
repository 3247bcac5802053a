from io import BytesIO

import pytest

from factcheck.formats.rulings import Ruling, read_annotated_rulings, read_rulings
from tests.support import jsonl

SENTENCES = ["It opened in 2021.", "Dr. Reyes says so."]


def read(reader, content, name="a.jsonl"):
    return list(reader(BytesIO(content.encode()), name))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", jsonl([{"id": 7, "claim": "C.", "ruling": SENTENCES, "annotated_evidence": {"1": ["0, 1"]}}])),
        ("a.csv", f"ID;Claim;Ruling;Annotated evidence\r\n7;C.;{' '.join(SENTENCES)};0 1\r\n"),
        ("a.tsv", f"article_id\tstatement\truling\tannotated_evidence\n7\tC.\t{SENTENCES}\t[0, 1]\n"),
    ],
)
def test_each_form_gives_the_same_ruling(name, content):
    assert read(read_annotated_rulings, content, name) == [Ruling("7", "C.", SENTENCES, frozenset({0, 1}))]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"ruling": ["", " "]}, "missing or empty"),
        ({"ruling": [["nested"]]}, "must be text"),
        ({"ruling": ["So."] * 1_001}, "limit of 1,000 sentences"),
        ({"ruling": "So. " * 30_000}, "limit of 100,000 characters"),
        ({"annotated_evidence": [2]}, "from 0 to 1"),
        ({"annotated_evidence": "0-1"}, "from 0 to 1"),
    ],
)
def test_a_bad_row_says_what_is_wrong(fields, reason):
    (problem,) = read(read_annotated_rulings, jsonl([{"claim": "C.", "ruling": SENTENCES, **fields}]))
    assert reason in problem.reason


def test_a_blank_keeps_its_place_so_that_indexes_hold():
    (ruling,) = read(read_rulings, jsonl([{"claim": "C.", "ruling": ["", None, "So."]}]))
    assert ruling.sentences == ["", "", "So."]
