import json

import pytest
from django.core.management import CommandError, call_command

from correction import reviews
from factcheck.claims.models import Claim
from factcheck.jobs import running
from tests.support import CLAIM, CORRECTION, SOURCE, jsonl, rows_of

pytestmark = pytest.mark.slow


@pytest.fixture
def failing_on_one_claim(pipeline, monkeypatch):
    check = type(pipeline).check

    def fragile(self, cases, **options):
        if any("Trouble" in case.claim for case in cases):
            raise RuntimeError("tensor mismatch")
        return check(self, cases, **options)

    monkeypatch.setattr(type(pipeline), "check", fragile)


def test_one_claim_gives_the_documented_row(capsys):
    call_command("correct", "--claim", CLAIM, "--evidence", "The bridge reopened in 2021.")
    row = json.loads(capsys.readouterr().out)
    assert 0.9 < row.pop("confidence") <= 1
    question = row["questions"][0].pop("question")
    assert row == {
        "id": "1",
        "claim": CLAIM,
        "verdict": "REFUTES",
        "correction": CORRECTION,
        "correction_verdict": "SUPPORTS",
        "explanation": f"{question} The claim says “2019”; the source says “2021”.",
        "evidence": [{"title": "", "text": CORRECTION, **dict.fromkeys(["page", "line", "url", "publisher", "date"])}],
        "questions": [{"claim_answer": "2019", "evidence_answer": "2021", "similarity": 75}],
    }


def test_bad_rows_and_model_failures_are_reported_and_the_rest_go_through(tmp_path, capsys, failing_on_one_claim):
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    good = {"claim": CLAIM, "evidence": SOURCE.text}
    source.write_text(jsonl([{"id": "007", **good}, {"claim": ""}, {"claim": "Trouble."}, good]))
    with pytest.raises(CommandError, match="Rows not checked: 2"):
        call_command("correct", source, "--output", output)
    assert [(row["id"], row["verdict"]) for row in rows_of(output.read_bytes())] == [
        ("007", "REFUTES"),
        ("3", None),
        ("4", "REFUTES"),
    ]
    errors = capsys.readouterr().err
    assert "line 2: the claim is missing" in errors
    assert "line 3: the check failed" in errors


def test_a_refused_command_spoils_no_file(tmp_path):
    source, output = tmp_path / "in.csv", tmp_path / "out.jsonl"
    source.write_text("colour,size\nred,4\n")
    output.write_text("earlier results")
    with pytest.raises(CommandError, match="overwrite the input"):
        call_command("correct", source, "--output", source)
    with pytest.raises(CommandError, match="claim"):
        call_command("correct", source, "--output", output)
    assert sorted(file.read_text() for file in tmp_path.iterdir()) == ["colour,size\nred,4\n", "earlier results"]


@pytest.mark.django_db(transaction=True)
def test_the_worker_checks_claims_and_reviewers_wordings(add_claim, reviewer, failing_on_one_claim, settings):
    settings.SMALLEST_BATCH = 3  # whatever size earlier tests have left
    first, _, second = add_claim(), add_claim("Trouble."), add_claim()
    running.run_batch("gpu", "test")
    assert [claim.status for claim in Claim.objects.order_by("id")] == ["to_review", "failed", "to_review"]
    assert first.runs.get().setup["models"]["editor_adapter"].startswith("editor@")

    for claim, text in [(first, "The bridge reopened in May 2021."), (second, "The bridge reopened in 2020.")]:
        reviews.decide(claim, reviews.Choice("edited", claim.version + 1, text=text), reviewer)
    while running.run_batch("gpu", "test"):
        pass
    assert [review.wording_verdict.label for review in reviews.standing().order_by("id")] == ["SUPPORTS", "REFUTES"]
