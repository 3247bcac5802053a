"""The real models, on the kinds of claim that a newsroom brings."""

from random import Random

import pytest

from factcheck.nlp.calibration import Calibration
from factcheck.nlp.context import sentences
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.language import is_foreign
from factcheck.nlp.results import Judgement, Label
from factcheck.nlp.stages import propose, weigh
from factcheck.nlp.stages.select import Selection
from factcheck.nlp.stages.verify import verify

REPORT = (
    "The harbour board, which met in Wexcombe on Tuesday after months of delay, said that the number of cargo ships "
    "calling at the port {} by 12% last year, largely because of the new container terminal."
)
CORRECTIONS = [
    (
        "The ferry was built in Belfast in 1989.",
        "The ferry was built in Gdańsk in 1998.",
        "The ferry was built in Gdańsk in 1998.",
    ),
    (
        "Tides is a 2003 Korean film directed by Ana Holm.",
        "Tides is a 2013 Danish comedy film, written and directed by Ana Holm.",
        "Tides is a 2013 Danish film directed by Ana Holm.",
    ),
    (
        "The pier reopened in 2019.",
        "Floods closed the pier for two years. It reopened in 2021.",
        "The pier reopened in 2021.",
    ),
    (REPORT.format("fell"), REPORT.format("rose"), REPORT.format("rose")),
    ("The ferry only carries cars.", "The ferry carries cars and lorries.", "The ferry carries cars and lorries."),
    (
        "Mice that lack IL-10 are resistant to colitis.",
        "Mice without IL-10 developed chronic colitis, and were highly susceptible to injury of the gut.",
        "Mice that lack IL-10 are susceptible to colitis.",
    ),
    ("The mayor said “we built 900 homes”.", "The council built 400 homes, the mayor said.", None),
    (
        "The mayor said “we built 900 homes”.",
        "“We built 400 homes,” the mayor said.",
        "The mayor said “we built 400 homes”.",
    ),
]
ARITHMETIC = [
    ("The pier is more than 1,250 metres long.", "The pier is 1,340 metres long.", Label.SUPPORTS),
    ("The pier is more than 1,400 metres long.", "The pier is 1,340 metres long.", Label.REFUTES),
    ("The pier is about 5 km long.", "The pier is 3.1 miles long.", Label.SUPPORTS),
    ("The pier opened before 1931.", "The pier opened in 1928.", Label.SUPPORTS),
    ("The pier opened after 1931.", "The pier opened in 1928.", Label.REFUTES),
]


@pytest.mark.slow
def test_two_errors_long_sentences_only_opposites_and_quotations(pipeline):
    results = pipeline.check([Case(claim, (Passage(evidence),)) for claim, evidence, _ in CORRECTIONS])
    for result, (*_, correction) in zip(results, CORRECTIONS, strict=True):
        assert result.correction == correction


@pytest.mark.slow
def test_figures_are_worked_out(pipeline):
    judgements = pipeline.verify([Case(claim, (Passage(evidence),)) for claim, evidence, _ in ARITHMETIC])
    assert [judgement.label for judgement in judgements] == [label for *_, label in ARITHMETIC]


@pytest.mark.slow
def test_what_loose_evidence_leaves_out_is_not_corrected(pipeline):
    texts = "Ana Holm is a Danish director and author.", "Holm moved to Wexcombe in 2004.", "Holm has two children."
    (result,) = pipeline.check([Case("Ana Holm is a painter.", tuple(map(Passage, texts)))])
    assert result.correction is None


@pytest.mark.slow
def test_below_the_line_it_says_so_shows_the_evidence_and_proposes_nothing(pipeline, monkeypatch):
    monkeypatch.setattr(pipeline.models.verifier, "calibration", Calibration(sharpness=0.1))
    (result,) = pipeline.check([Case("The pier opened in 1931.", (Passage("The pier opened in 1928."),))])
    assert (result.verdict, result.is_unsure, result.proposals) == (Label.REFUTES, True, ())
    assert result.explanation.startswith("The check is unsure")
    assert "The pier opened in 1928." in result.explanation


@pytest.mark.parametrize(
    ("retrieved", "verdict", "is_asked"),
    [
        (False, Judgement(0.1, 0.3, 0.6), True),
        (True, Judgement(0.1, 0.3, 0.6), False),
        (True, Judgement(0.3, 0.6, 0.1), True),
        (True, Judgement(0.02, 0.95, 0.03), False),
    ],
)
def test_the_referee_is_asked_only_where_it_can_matter(retrieved, verdict, is_asked):
    selection = Selection("It sank.", (), 0, retrieved, [], is_english=True, is_foreign=False)
    assert weigh._needs_referee(selection, verdict) is is_asked


@pytest.mark.slow
@pytest.mark.parametrize("retrieved", [False, True])
def test_odder_wordings_are_not_sought_on_evidence_that_a_search_found(pipeline, monkeypatch, retrieved):
    asked = []

    def find_nothing(cases, beams):
        asked.extend([beams] * len(cases))
        return [{} for _ in cases]

    monkeypatch.setattr(pipeline.models.editor, "rewrite", find_nothing)
    case = Case("The pier opened in 1931.", (Passage("The pier opened in 1928."),), retrieved=retrieved)
    propose.propose(verify([case], pipeline.models), [()], [], pipeline.models)
    assert asked == ([] if retrieved else [propose.WIDE_BEAMS])


def test_calibration_brings_confidence_down_to_how_often_it_is_right():
    random, boast = Random(0), Judgement(0.98, 0.01, 0.01)
    truths = random.choices(list(Label), [70, 15, 15], k=500)
    assert Calibration.fit([boast] * 500, truths)(boast).confidence == pytest.approx(0.7, abs=0.05)
    assert Calibration.fit([boast] * 500, [Label.SUPPORTS, Label.REFUTES] * 250).unsettled == 0


def test_a_question_is_read_with_its_answer():
    text = "Did it sink? No. It was sold."
    assert [place.span.of(text) for place in sentences([Passage(text)])] == ["Did it sink? No.", "It was sold."]


def test_in_a_project_of_another_language_even_a_few_words_count_as_foreign():
    assert not is_foreign("Praha 1918", ["en"])
    assert is_foreign("Praha 1918", ["en"], expected="cs")
    assert not is_foreign("The ferry was built in the north of the country.", ["en"], expected="cs")
