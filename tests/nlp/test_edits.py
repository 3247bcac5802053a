import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.nlp.edits import adopt, spellable, substitute
from factcheck.nlp.results import Span
from factcheck.nlp.words import indefinite_article
from tests.support import quick


@pytest.mark.parametrize(
    ("claim", "rewrite", "evidence", "expected"),
    [
        ("the  BRIDGE opened in 1931", "The bridge opened in 1932.", "", "the  BRIDGE opened in 1932"),
        ("🚀 Prices\r\nrose 5%", "Prices rose 7%.", "", "🚀 Prices\r\nrose 7%"),
        (
            "“Zoë’s Café” is in Brno — really!",
            '"Zoe\'s Cafe" is in odz - really.',
            "in Łódź",
            "“Zoë’s Café” is in Łódź — really!",
        ),
        ("Her name , 北京 , is from 2001 .", "Her name,, is from 2002.", "", "Her name , 北京 , is from 2002 ."),
        ("Hush -LRB- film -RRB- is long .", "Hush (film) is short.", "", "Hush -LRB- film -RRB- is short ."),
        ("It is not open.", "It is open.", "", "It is open."),
        ("It isn't open.", "It is open.", "", "It is open."),
        ("It opened in 1931 only.", "It opened in 1931.", "", "It opened in 1931."),
        ("Only cats live there.", "Cats live there.", "", "Cats live there."),
        ("Cats live there.", "Some cats live there.", "", "Some cats live there."),
        ("It opened in 1931.", "It opened in May 1931.", "", "It opened in May 1931."),
        ("It is in Leeds.", "It is in Hull, England.", "", "It is in Hull, England."),
        ("It is a non-profit firm.", "It is a for-profit firm.", "", "It is a for-profit firm."),
        ("It cost $5 million.", "It cost 7 million.", "", "It cost 7 million."),
        ("It is a German firm.", "It is an Irish firm.", "", "It is an Irish firm."),
        ("It fell to -5 degrees.", "It fell to 5 degrees.", "", "It fell to 5 degrees."),
        ("It opened, in 1931", "It opened in 1931.", "", "It opened, in 1931"),
    ],
)
def test_only_the_editors_changes_of_wording_reach_the_claim(claim, rewrite, evidence, expected):
    assert adopt(claim, rewrite, evidence) == expected


@quick
@given(st.text(alphabet="abAé 1.,'’-(\n\u00a0🚀ش", max_size=40))
def test_retyping_a_claim_changes_nothing(claim):
    assert adopt(claim, spellable(claim), "") == claim


@quick
@given(st.lists(st.sampled_from(["  ", " ", "\r\n", " 🚀 ", ", ", " — "]), min_size=4, max_size=4), st.integers(0, 4))
def test_one_changed_word_leaves_every_other_character(gaps, index):
    words = ["Zoë", "saw", "NINE", "naïve", "owls"]
    claim = "".join(word + gap for word, gap in zip(words, [*gaps, "!"], strict=True))
    expected = claim.replace(words[index], "Łucja")
    assert adopt(claim, spellable(expected), "Łucja") == expected


@pytest.mark.parametrize(
    ("claim", "old", "phrase", "expected"),
    [
        ("It is a German firm.", "German", "Irish", "It is an Irish firm."),
        ("Made by an animation firm.", "animation firm", "the Acme Co.", "Made by the Acme Co."),
        ("Ann runs it.", "Ann", "the council", "The council runs it."),
        ("عاصمة مصر هي دمشق", "دمشق", "القاهرة", "عاصمة مصر هي القاهرة"),
    ],
)
def test_an_answer_fits_into_its_slot(claim, old, phrase, expected):
    assert substitute(claim, Span(claim.index(old), claim.index(old) + len(old)), phrase) == expected


def test_articles_go_by_sound():
    assert {indefinite_article(word) for word in ["Irish", "hour", "18th", "NBA", "80", "unknown"]} == {"an"}
    assert {indefinite_article(word) for word in ["European", "university", "one-off", "US", "2011", "Ukrainian"]} == {
        "a"
    }
