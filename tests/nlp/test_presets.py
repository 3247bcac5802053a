import pytest

from factcheck.nlp.answers import fuzzy_similarity
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.methods import PRESETS
from factcheck.nlp.results import Answer, AnswerPair, Label, Span
from factcheck.nlp.stages.presets import replace_answers

CLAIM = "Ann Lee opened the pier on July 15, 1873."


def pair(claimed, stated, confidence=0.5):
    span = Span(CLAIM.index(claimed), CLAIM.index(claimed) + len(claimed))
    return AnswerPair(
        "?", Answer(claimed, span, 1), Answer(stated, Span(0, 0), confidence), None, fuzzy_similarity(claimed, stated)
    )


def test_a_pair_at_the_threshold_is_corrected_and_one_above_it_is_not():
    assert replace_answers(CLAIM, [pair("1873", "1973")], 75) == CLAIM.replace("1873", "1973")
    whole_date = pair("July 15, 1873", "July 15, 1973")
    assert replace_answers(CLAIM, [whole_date], 85) == CLAIM
    assert (
        replace_answers(CLAIM, [whole_date, pair("Ann Lee", "Ann May Lee")], 100)
        == "Ann May Lee opened the pier on July 15, 1973."
    )


def test_of_overlapping_spans_the_most_confident_evidence_answer_wins():
    pairs = [pair("Ann Lee", "Tom Oak", 0.2), pair("Ann", "Bo", 0.9), pair("1873", "1901", 0.1)]
    assert replace_answers(CLAIM, pairs, 75) == "Bo Lee opened the pier on July 15, 1901."


@pytest.mark.slow
def test_each_preset_applies_its_own_thresholds(pipeline):
    cases = [
        Case("The pier opened in 1873.", (Passage("The pier opened in 1873 with a concert."),)),
        Case("The pier is run by Ann Lee.", (Passage("The pier is run by Ann May Lee."),)),
        Case("The pier opened in 1873.", (Passage("The pier opened in 1901."),)),
        Case("Kenneth Oakley is the mayor.", (Passage("The mayor is Guadalupe Villaseñor del Toro."),)),
    ]
    results = {method: pipeline.check(cases, method) for method in PRESETS}
    changed = {method: [bool(result.correction) for result in results[method]] for method in PRESETS}
    assert changed == {
        "fuzz75": [False, False, True, True],
        "fuzz85": [False, False, True, True],
        "fuzz100": [False, True, True, True],
        "fuzz75_cos70": [False, False, True, False],
        "fuzz85_cos70": [False, False, True, False],
    }
    assert results["fuzz75"][2].proposals[0].judgement.label is Label.SUPPORTS
