import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.nlp.quantities import quantities
from tests.support import quick


def relation(claimed, stated):
    (one,), (other,) = quantities(claimed), quantities(stated)
    return "allows" if one.allows(other) else "excludes" if one.excludes(other) else "open"


@pytest.mark.parametrize(
    ("claimed", "stated", "expected"),
    [
        ("more than 1,000", "1,400", "allows"),
        ("more than 1,400", "1,400", "open"),
        ("at least 1,400", "1,400", "allows"),
        ("more than 2 million", "1,600,000", "excludes"),
        ("over 1 million", "over 1.6 million", "allows"),
        ("over 2 million", "over 1.6 million", "open"),
        ("fewer than five", "seven", "excludes"),
        ("approximately 7 million", "6.96 million", "allows"),
        ("about 500", "900", "excludes"),
        ("nearly 100", "97", "allows"),
        ("52%", "51.96 per cent", "allows"),
        ("53%", "51.96%", "excludes"),
        ("100", "140", "excludes"),
        ("5 km", "3.1 miles", "allows"),
        ("5 miles", "5 km", "excludes"),
        ("two hours", "120 minutes", "allows"),
        ("$5 million", "£5 million", "open"),
        ("$5 million", "$5 billion", "excludes"),
        ("-5", "5", "excludes"),
        ("the 1990s", "1994", "allows"),
        ("the 1990s", "2000", "excludes"),
        ("the 19th century", "1850", "allows"),
        ("before 2000", "1998", "allows"),
        ("after 2000", "2000", "excludes"),
        ("1994", "the 1990s", "open"),
        ("2000", "2001", "excludes"),
    ],
)
def test_figures_are_compared_by_value(claimed, stated, expected):
    assert relation(claimed, stated) == expected


def test_days_names_scores_and_ranges_are_no_quantities():
    text = "On 4 May 1999 and June 5, COVID-19 won 3-1 with 10–20 B52s at 10:30."
    assert [one.span.of(text) for one in quantities(text)] == ["1999"]


@quick
@given(
    st.lists(st.sampled_from(["over ", "the ", "$", "0", "19", "90", "s", ".", ",", " km", " million", "%", " ", "İ"]))
)
def test_a_quantity_allows_itself_and_never_both_allows_and_excludes(parts):
    found = quantities("".join(parts))
    assert all(one.allows(one) for one in found)
    assert not any(one.allows(other) and one.excludes(other) for one in found for other in found)
