import io

import pytest

from factcheck.formats.labels import read_labels
from factcheck.formats.votes import read_votes


def row_with(column, value):
    content = f"id,claim,annotator,label,{column}\n7,One.,ana,REFUTES,{value}\n"
    (row,) = read_labels(io.BytesIO(content.encode()), "a.csv")
    return row


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("14/03/2024 10:30", "10:30:00+00:00"),
        ("3/14/2024 2:05:09 PM", "14:05:09+00:00"),
        ("14 March 2024 10:30 +01:00", "10:30:00+01:00"),
        ("14.3.2024", "12:00:00+00:00"),
    ],
)
def test_a_label_keeps_its_time_of_day(written, meant):
    assert row_with("at", written).labels[0].at.isoformat() == f"2024-03-14T{meant}"


@pytest.mark.parametrize(
    ("word", "meant"), [("TRUE", True), ("1.0", True), ("0.0", False), ("N", False), ("NA", False)]
)
def test_true_and_false_as_programs_write_them(word, meant):
    assert row_with("withdrawn", word).labels[0].withdrawn is meant


@pytest.mark.parametrize(
    ("column", "value", "reason"), [("withheld", "FALSCH", "true or false"), ("at", "14/03/2024 25:61", "time of day")]
)
def test_a_value_that_is_not_understood_is_refused(column, value, reason):
    assert reason in row_with(column, value).reason


def test_whole_numbers_that_pandas_wrote_with_a_point():
    assert row_with("mutated_from", "12.0").mutated_from == "12"
    votes = read_votes(io.BytesIO(b"item,annotator,label\n1,a,4.0\n1,b,4\n1,c,4.05\n"), "a.csv")
    assert [vote.label for vote in votes] == ["4", "4", "4.05"]
