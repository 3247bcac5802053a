import pytest

from factcheck.nlp import answers
from factcheck.nlp.gate import is_careful_edit
from factcheck.nlp.isolation import isolating_failures
from factcheck.nlp.opposites import reversals

CLAIM = "The Wexcombe ferry carries 900 passengers a day."
EVIDENCE = "The ferry, run by Halden Lines, carries 1,400 passengers a day. It does not carry cars."


@pytest.mark.parametrize(
    ("correction", "passes"),
    [
        ("The Wexcombe ferry carries 1,400 passengers a day.", True),
        ("The Wexcombe ferry carries 1400 passengers a day.", True),
        ("The Halden Lines ferry carries 900 passengers a day.", True),
        ("The Lines ferry carries 900 passengers a day.", False),
        ("The Wexcombe ferry does not carry cars each day.", True),
        ("The Wexcombe ferry carries 1,500 passengers a day.", False),
        ("The Wexcombe ferry carries 400 passengers a day.", False),
        ("The Wexcombe ferry carries two thousand passengers a day.", False),
        ("The Dover ferry carries 900 passengers a day.", False),
        ("The Wexcombe ferry carries no passengers a day.", False),
        ("The Wexcombe ferry carries 900 passengers a Wexcombe.", False),
        ("The Wexcombe ferry ever carries 900 passengers a day.", False),
        ("Halden Lines run it.", False),
        ("the wexcombe ferry carries 900 passengers a day", False),
    ],
)
def test_a_correction_is_small_and_brings_in_nothing_of_its_own(correction, passes):
    assert is_careful_edit(CLAIM, correction, EVIDENCE) is passes


@pytest.mark.parametrize(
    ("claimed", "stated", "score"),
    [
        ("2011", "2014", 75),
        ("1962", "August 1991", 27),
        ("July 15, 1873", "July 15 , 1973", 92),
        ("John Dolmayan", "John Hovig Dolmayan", 100),
    ],
)
def test_places_measure_gives_the_scores_in_the_thesis(claimed, stated, score):
    assert answers.fuzzy_similarity(claimed, stated) == score


@pytest.mark.parametrize(
    "pair", [("guilty", "not guilty"), ("3.5 million", "5.3 million"), ("-5", "5"), ("June 15, 1973", "July 15, 1973")]
)
def test_numbers_dates_and_denials_come_before_spelling(pair):
    assert answers.similarity(*pair) < answers.SAME


def test_a_fuller_answer_agrees():
    assert answers.similarity("2014", "28 April 2014") == 100


def test_a_failure_stays_with_its_item():
    outcomes = isolating_failures(lambda numbers: [12 // number for number in numbers], [1, 2, 0, 3, 4])
    assert [type(o) if isinstance(o, Exception) else o for o in outcomes] == [12, 6, ZeroDivisionError, 4, 3]


def test_a_word_may_be_repeated_as_the_source_repeats_it():
    evidence = "Wexcombe pier is run by the Port of Wexcombe."
    assert is_careful_edit("Wexcombe pier is run by the Port of Dover.", evidence, evidence)


@pytest.mark.parametrize(
    ("claim", "correction", "passes"),
    [
        ("Tides is a Korean film.", "Tides is a Danish film.", True),
        ("Tides is a Korean film.", "Tides is a comedy film.", False),
        ("Tides came out in 2003.", "Tides came out in 2013.", True),
        ("Tides came out in 2003.", "Tides came out in cinemas.", False),
        ("Tides won zero prizes.", "Tides won many prizes.", True),
        ("She said “we lost two million” in 2003.", "She said “we lost two million” in 2013.", True),
        ("She said “we lost two million” in 2013.", "She said “we lost three million” in 2013.", True),
        ("She said “they lost two million” in 2013.", "She said “they lost three million” in 2013.", False),
        ("She said ‘it's never a comedy’ in 2013.", "She said ‘it's a comedy’ in 2013.", False),
        ('She said "we never lost three million".', 'She said "lost three million".', False),
        ('She said "we lost two million".', "She said we lost three million.", False),
    ],
)
def test_a_correction_keeps_the_slot_and_the_quotation(claim, correction, passes):
    evidence = "Tides, a Danish comedy, came to cinemas in 2013 and won many prizes. “We lost three million,” she said."
    assert is_careful_edit(claim, correction, evidence) is passes


@pytest.mark.parametrize(
    ("claim", "reversal"),
    [
        ("Salt raises blood pressure.", "Salt lowers blood pressure."),
        ("Higher doses were given.", "Lower doses were given."),
        ("Prices rose in May.", "Prices fell in May."),
        ("It is an effective drug.", "It is an ineffective drug."),
        ("Smoking does not significantly modify it.", "Smoking significantly modifies it."),
        ("Diet has no effect on it.", "Diet has an effect on it."),
        ("It can't swim.", "It can swim."),
    ],
)
def test_a_claim_is_reversed_in_good_grammar(claim, reversal):
    assert reversal in reversals(claim)


def test_a_word_that_was_right_is_not_misspelled():
    claim, evidence = "The well is in block 7 of the east field.", "The well lies in block 7 of the west field."
    assert is_careful_edit(claim, "The well is in block 7 of the west field.", evidence)
    assert not is_careful_edit(claim, "The well is in bloc 7 of the west field.", evidence)
