import io
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from annotation import evaluation
from annotation.models import Specimen
from correction import reviews
from factcheck.jobs import running
from factcheck.nlp.evaluation.wording import is_exact, sari
from factcheck.nlp.methods import METHODS
from tests.support import CLAIM, CORRECTION, SOURCE, finish_check, jsonl

PAGE = "/p/newsroom/evaluation/"
ROWS = [
    {"claim": CLAIM, "label": "REFUTES", "evidence": "The bridge reopened in 2021.", "reference": CORRECTION},
    {"claim": CORRECTION, "label": "SUPPORTS", "evidence": "The bridge reopened in 2021."},
]


def test_sari_and_exact_match():
    assert sari("a b c d e", "a b x d e", "a b x d e") == pytest.approx(10 / 12)  # no 3- or 4-gram is left to keep
    assert sari("a b", "a b", "a c") == pytest.approx((2 / 3) / 12)
    assert is_exact("The bridge -LRB- old -RRB- fell .", "bridge (old) fell")
    assert not is_exact("It rose 5%.", "It rose 5.")


@pytest.mark.slow
def test_the_command_and_the_page_give_the_same_tables(admin, browser_of, tmp_path):
    (tmp_path / "claims.jsonl").write_text(jsonl(ROWS))
    call_command("evaluate", tmp_path / "claims.jsonl", "--json", stdout=(out := io.StringIO()))
    report = json.loads(out.getvalue())
    assert list(report["refuted"]) == ["original", *METHODS]
    assert report["refuted"]["default"]["REFUTES"] == {"claims": 0, "share": 0, "change": -1}
    assert report["supported"]["default"]["SUPPORTS"] == {"claims": 1, "share": 1, "change": 0}
    assert report["references"]["fuzz100"]["exact"] == 1

    client = browser_of(admin)
    client.post(PAGE, {"file": SimpleUploadedFile("claims.jsonl", jsonl(ROWS).encode())})
    running.run_batch("train", "")
    stored = admin.project.evaluations.get()
    assert (stored.report | {"acceptance": []}, stored.rows) == (report, None)
    assert "-100.0%" in client.get(PAGE).text


def test_a_file_with_a_bad_row_or_a_project_with_no_reviews_is_refused(admin, browser_of):
    file = SimpleUploadedFile("claims.jsonl", jsonl([*ROWS, {"claim": CLAIM, "label": "maybe"}]).encode())
    assert "line 3" in browser_of(admin).post(PAGE, {"file": file}).text
    assert "No claim has been reviewed" in browser_of(admin).post(PAGE).text
    assert not admin.project.jobs.exists()


def test_acceptance_by_version_and_reviews_as_truth(add_claim, reviewer):
    accept, edit = reviews.Choice("accepted", 2), reviews.Choice("edited", 2, text="It reopened in 2021.")
    for version, choice in [
        ("1", accept),
        ("1", edit),
        ("2", replace(accept, decision="rejected", reason="still_wrong")),
    ]:
        claim = finish_check(add_claim())
        claim.runs.update(setup={"models": {"classifier": version}})
        reviews.decide(claim, choice, reviewer)
    found = evaluation.acceptance(reviewer.project)
    assert [(row["models"]["classifier"], row["proposed"], row["acceptance_rate"]) for row in found] == [
        ("2", 1, 0),
        ("1", 2, 0.5),
    ]
    rows = evaluation.reviewed_claims(reviewer.project)
    assert [row.reference for row in rows] == ["", edit.text, ""]
    assert rows[0].case.evidence == (SOURCE,)


@pytest.mark.slow
def test_a_checked_claims_questions_are_measured_and_charted(add_claim, admin, browser_of):
    add_claim("Angela Merkel was born in Paris.", evidence="Angela Merkel was born in Hamburg.")
    while running.run_batch("gpu", ""):
        pass
    best = Specimen.objects.get(question__rank=0)
    assert (best.verdict, best.outcome) == ("REFUTES", "SUPPORTS")
    assert best.features["evidence_PER"] == best.features["evidence_answer_LOC"] == 1
    assert 0.5 < best.features["correction_cosine"] < 0.99
    assert "False claim was mended" in browser_of(admin).get("/p/newsroom/analysis/").text
