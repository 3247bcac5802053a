import datetime

import pytest

from factcheck.formats.claims import parse_claim
from factcheck.formats.problems import BadRow


@pytest.mark.parametrize(
    "value",
    [
        "2024-03-14",
        "2024-03-14T23:30:00-08:00",
        "20240314",
        "2024/3/14",
        "14/03/2024",
        "3/14/24 10:05 PM",
        "14. 3. 2024",
        "14 March 2024",
        "Thursday, March 14th, 2024",
        "14-Mar-24",
        "Thu, 14 Mar 2024 10:05:00 GMT",
        datetime.date(2024, 3, 14),
        datetime.datetime(2024, 3, 14, 10),
    ],
)
def test_spellings(value):
    assert parse_claim({"claim": "One", "date": value}).date == datetime.date(2024, 3, 14)


@pytest.mark.parametrize("value", ["2024", "March 2024", "14 March", "2024-02-30", "2024-14-03", "today", 45365, True])
def test_what_is_not_a_full_date(value):
    with pytest.raises(BadRow, match=f"{value}.*YYYY-MM-DD"):
        parse_claim({"claim": "One", "date": value})


@pytest.mark.parametrize(("other", "expected"), [("25/12/2024", "2024-02-01"), ("12/25/2024", "2024-01-02")])
@pytest.mark.parametrize("last_row", ["Last,{},,", "Last,,Text,{}"])
def test_a_later_date_settles_the_order(read, other, expected, last_row):
    rows = read("claim,date,evidence,evidence date\n" + "One,01/02/2024,,\n" * 100 + last_row.format(other))
    assert len(rows) == 101
    assert {str(row.date) for row in rows[:-1]} == {expected}


@pytest.mark.parametrize("others", [[], ["03/03/2024", "2024-12-25"], ["25/12/2024", "12/25/2024"]])
def test_an_unsettled_date_is_not_guessed(read, others):
    problem, *rest = read("claim,date\n" + "".join(f"One,{date}\n" for date in ["01/02/2024", *others]))
    assert str(problem) == "line 2: the date '01/02/2024' can be read in two ways: write 2024-02-01 or 2024-01-02"
    assert [row.claim for row in rest] == ["One"] * len(others)
