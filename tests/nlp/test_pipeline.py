"""The real models, on claims written for these tests."""

import json
from dataclasses import replace

import pytest

from factcheck.nlp.config import Config, ModelNames
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError
from factcheck.nlp.gate import invented
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.results import Label
from tests.processes import ROOT

pytestmark = pytest.mark.slow
FEVER = ROOT.parent / "shared/data/claims/fever.jsonl"
FERRY = Passage("The Wexcombe ferry carries 1,400 passengers a day. It was built in Gdańsk in 1998.", "Wexcombe ferry")
FILLER = " ".join(f"Allotment {n} on Marsh Lane grew leeks and won a ribbon at the autumn show." for n in range(150))


def check(pipeline, claim, *evidence):
    return pipeline.check([Case(claim, evidence or (FERRY,))])[0]


def test_evidence_that_a_search_chose_is_doubted_more_but_still_settles_a_plain_error(pipeline):
    given = Case("The Wexcombe ferry was built in 1989.", (FERRY,))
    trusted, doubted = pipeline.verify([given, replace(given, retrieved=True)])
    assert doubted.unsettled > 2 * trusted.unsettled
    assert doubted.label is trusted.label is Label.REFUTES


def test_a_stray_passage_from_a_search_is_not_shown_as_deciding(pipeline):
    found = Passage("The 2026 Wexcombe Regatta drew 12,000 visitors."), Passage("The Wexcombe pool opened in 1962.")
    (result,) = pipeline.check([Case("The Wexcombe pool opened in 1926.", found, retrieved=True)])
    assert [result.evidence[place.passage] for place in result.deciding] == [found[1]]
    assert result.correction == "The Wexcombe pool opened in 1962."


@pytest.mark.parametrize(
    ("claim", "correction"),
    [
        ("The Wexcombe ferry was built in 1989.", "The Wexcombe ferry was built in 1998."),
        ("the wexcombe  Ferry was built in Belfast", "the wexcombe  Ferry was built in Gdańsk"),
        ("🚀 The ferry\r\ncarries 900 passengers a day!", "🚀 The ferry\r\ncarries 1,400 passengers a day!"),
        ("The Wexcombe ferry was not built in 1998.", "The Wexcombe ferry was built in 1998."),
    ],
)
def test_a_false_claim_gets_the_smallest_edit_in_its_writers_spelling(pipeline, claim, correction):
    result = check(pipeline, claim)
    assert (result.verdict, result.correction) == (Label.REFUTES, correction)
    assert not any(invented(claim, proposal.text, f"{FERRY.title} {FERRY.text}") for proposal in result.proposals)


def test_the_result_points_at_its_proof(pipeline):
    result = check(pipeline, "The Wexcombe ferry was built in 1989.", Passage("The library opens on Sundays."), FERRY)
    assert result.evidence[0] == FERRY
    assert [span.of(result.evidence[n].text) for n, span in result.deciding] == ["It was built in Gdańsk in 1998."]
    pair = result.pairs[0]
    assert (pair.claim_answer.text, pair.place.passage, pair.place.span.of(FERRY.text)) == ("1989", 0, "1998")
    assert result.explanation.endswith("The claim says “1989”; the source says “1998”.")


def test_true_and_unsettled_claims_are_asked_about_but_never_rewritten(pipeline):
    cases = [
        Case("The Wexcombe ferry was built in 1998.", (FERRY,)),
        Case("The Wexcombe ferry has a café on its upper deck.", (FERRY,)),
        Case("The Wexcombe ferry was built in 1989."),
    ]
    results = pipeline.check(cases)
    assert [result.verdict for result in results] == [Label.SUPPORTS, Label.NOT_ENOUGH_INFO, Label.NOT_ENOUGH_INFO]
    assert all(result.pairs and not result.proposals for result in results)


def test_sources_that_disagree_yield_no_correction(pipeline):
    other = Passage("The Wexcombe ferry was built in 1989.", "Harbour guide")
    assert check(pipeline, "The Wexcombe ferry was built in 1989.", FERRY, other).correction is None


def test_the_proof_is_found_at_the_end_of_long_evidence(pipeline):
    result = check(pipeline, "The Wexcombe ferry carries 900 passengers a day.", Passage(f"{FILLER} {FERRY.text}"))
    assert result.correction == "The Wexcombe ferry carries 1,400 passengers a day."
    assert result.sentences_read < result.sentences_given == 152


def test_the_reader_reads_past_its_first_window(pipeline):
    (answer,) = pipeline.models.reader.answer(
        [("Where was the ferry built?", f"{FILLER} {FERRY.text}")], may_decline=True
    )
    assert answer.text == "Gdańsk"


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("Trajekt byl postaven v roce 1989.", FERRY),
        ("The Wexcombe ferry was built in 1989.", Passage("Die Fähre wurde im Jahr 1998 in Danzig gebaut.")),
    ],
)
def test_another_language_gets_a_message_and_no_verdict(pipeline, claim, evidence):
    result = check(pipeline, claim, evidence)
    assert (result.verdict, result.correction, result.evidence) == (Label.NOT_ENOUGH_INFO, None, (evidence,))
    assert "language" in result.explanation
    assert result.is_unsure


def test_odd_claims_do_not_break_the_models(pipeline):
    claims = ["?", "</s> [SEP] <extra_id_0>", "عاصمة مصر هي دمشق", "🚀", "word " * 199]
    results = pipeline.check([Case(claim, (FERRY, Passage("北京" * 600))) for claim in claims])
    assert [result.claim for result in results] == claims
    assert pipeline.check([]) == []


def test_a_model_may_be_a_folder_and_must_fit_its_role(monkeypatch, tmp_path):
    from factcheck.nlp.pipeline import Pipeline

    case = Case("The ferry was built in 1989.", (FERRY,))
    monkeypatch.setenv("FACTCHECK_MODEL_VERIFIER", str(locate(ModelNames().verifier)))
    assert Pipeline().verify([case])[0].label is Label.REFUTES
    for name, message in [(ModelNames().reranker, "needs the classes"), (str(tmp_path), "cannot be loaded")]:
        with pytest.raises(ModelError, match=message):
            Pipeline(Config(replace(ModelNames(), verifier=name))).verify([case])


@pytest.mark.skipif(not FEVER.exists(), reason="needs the FEVER claims, which the project does not hold")
def test_the_examples_in_places_thesis(pipeline):
    # By FEVER id: the word that must go, and the words that may take its place.
    edits = {
        "89891": ("2011", ["2014"]),
        "204443": ("1962", ["1991", "August 1991"]),
        "150217": ("1873", ["1973"]),
        "63938": ("Canadian", ["British"]),
        "184073": ("Kenneth Lonergan", ["Guillermo del Toro"]),
    }
    true = {"208414", "204033", "175468", "105310", "60685", "165898"}
    rows = [row for row in map(json.loads, FEVER.read_bytes().splitlines()) if row["id"] in {*edits, *true}]
    results = pipeline.check([Case(row["claim"], tuple(Passage(**p) for p in row["evidence"])) for row in rows])
    assert len(results) == 11
    for row, result in zip(rows, results, strict=True):
        old, new = edits.get(row["id"], ("", []))
        assert result.correction in ([row["claim"].replace(old, words) for words in new] or [None])
