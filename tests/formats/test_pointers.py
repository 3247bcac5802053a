import io
import json

import pytest

from factcheck.formats.labelled import read_gold_sets
from factcheck.formats.pointers import Pointer
from factcheck.nlp.results import Label

FEVER = [
    [[1, 2, "Mill_Bridge", 0], [1, 2, "Rene\u0301_Roy", 3]],
    [[3, 4, "Mill_Bridge", 0]],
    [[5, 6, "Mill_Bridge", 0]],
]
BRIDGE, ROY = Pointer("Mill_Bridge", 0), Pointer("Ren\u00e9_Roy", 3)
RATIONALES = {"7": [{"sentences": [0, 2], "label": "CONTRADICT"}, {"sentences": [5], "label": "CONTRADICT"}]}


def line(**fields):
    return json.dumps({"id": 1, "claim": "Roy built the bridge.", **fields}) + "\n"


def gold(**fields):
    (row,) = read_gold_sets(io.BytesIO(line(**fields).encode()), "gold.jsonl")
    return row


@pytest.mark.parametrize(
    ("fields", "pointers"),
    [
        ({"evidence": FEVER}, (BRIDGE, ROY)),
        ({"evidence": [["Mill_Bridge", 0]]}, (BRIDGE,)),
        ({"evidence": [[[1, None, None, None]]]}, ()),
        ({"doc_ids": [7, 8]}, (Pointer("7"), Pointer("8"))),
        ({"evidence": {}, "cited_doc_ids": [7]}, (Pointer("7"),)),
        ({"evidence": RATIONALES, "cited_doc_ids": [7]}, (Pointer("7"),)),
        ({"evidence": RATIONALES}, (Pointer("7", 0), Pointer("7", 2), Pointer("7", 5))),
    ],
)
def test_pointers(read, fields, pointers):
    (row,) = read(line(**fields), "claims.jsonl")
    assert (row.pointers, row.evidence) == (pointers, ())


def test_pointers_in_cells(read):
    rows = read('claim,evidence,doc_ids\nA.,"[[[1, 2, \'Mill_Bridge\', 0]]]",\nB.,,"[7, 8]"\nC.,Quoted.,9\n')
    assert [row.pointers for row in rows] == [(BRIDGE,), (Pointer("7"), Pointer("8")), ()]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"evidence": [[[1, 2, "Mill_Bridge", -1]]]}, "whole number"),
        ({"evidence": [[[1, 2, "", 1]]]}, "names no page"),
        ({"doc_ids": list(range(201))}, "limit of 200"),
        ({"doc_ids": [{"id": 7}]}, "must be text"),
    ],
)
def test_a_bad_pointer(read, fields, reason):
    (problem,) = read(line(**fields), "claims.jsonl")
    assert reason in problem.reason


def test_gold_sets_of_fever():
    assert gold(label="SUPPORTS", evidence=FEVER)[:4] == (
        "1",
        "Roy built the bridge.",
        "SUPPORTS",
        ((BRIDGE, ROY), (BRIDGE,)),
    )
    assert gold(label="NOT ENOUGH INFO", evidence=[[[1, None, None, None]]]).sets == ()


def test_gold_sets_of_scifact():
    row = gold(evidence=RATIONALES)
    assert (row.label, row.sets) == (Label.REFUTES, ((Pointer("7", 0), Pointer("7", 2)), (Pointer("7", 5),)))
    assert gold(evidence={}).label is Label.NOT_ENOUGH_INFO


def test_a_gold_row_has_one_label_or_none():
    assert gold(evidence=FEVER).label is None
    assert "label must be" in gold(label="maybe", evidence=FEVER).reason
    assert "no one label" in gold(evidence={**RATIONALES, "8": [{"sentences": [1], "label": "SUPPORT"}]}).reason


def test_a_first_column_with_no_name_gives_the_ids(read):
    rows = read("\tvclaim\ttitle\n0\tRents fell.\tDid they?\n11\tFares rose.\tDid they?\n", "claims.tsv")
    assert [(row.id, row.claim, row.id_is_index) for row in rows] == [
        ("0", "Rents fell.", True),
        ("11", "Fares rose.", True),
    ]
    (row,) = read(",id,tweet_content\n0,r1,Rents fell.\n")
    assert (row.id, row.id_is_index) == ("r1", False)
