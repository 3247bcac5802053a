import gzip
import io
import json
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from annotation.labelling import rules
from annotation.models import Item
from annotation.questions import labelling as questions
from annotation.questions import labels
from annotation.questions.exports import export_questions
from annotation.training import attempts
from correction import reviews, versions
from factcheck.jobs import polling, running
from factcheck.nlp.results import Label, Span
from tests.labelling import take
from tests.support import REFUTED, finish_check, offer_questions, rows_of


@pytest.fixture
def label_all(add_item, anna):
    """Thirty-six questions, of which an annotator likes the short ones, unless told otherwise."""

    def label(opinion=lambda words: "good" if words < 9 else "bad"):
        for n in range(36):
            add_item(apart=n % 3 == 0, features={"question_words": 4 + 9 * (n % 2) + n % 4}, outcome=Label.REFUTES)
        add_item(outcome=Label.SUPPORTS)
        while held := take(anna, "questions"):
            features = held.item.specimen.features
            questions.rate(anna, held, turn=held.turn, value=opinion(features["question_words"]))

    return label


def retrain(project):
    attempt = attempts.request(project, "classifier", by=None)
    polling.see_through(attempt.job)
    attempt.refresh_from_db()
    return attempt


def test_a_better_version_goes_live_an_equal_one_does_not_and_an_admin_can_roll_back(
    label_all, add_item, admin, browser_of
):
    label_all()
    waiting = add_item(features={"question_words": 4})
    call_command("train", "questions", "--json", stdout=(out := io.StringIO()))
    report = json.loads(out.getvalue())
    assert (report["version"], report["live"], report["macro_f1"]["default"]) == (1, True, 1)
    assert report["rival"]["macro_f1"] < 0.5
    assert report["sources"] == {"annotators": 37, "verifier": 1}
    assert report["importances"] == {"question_words": pytest.approx(1)}
    classifier = versions.live_classifier(admin.project.pk)
    assert versions.live_name(admin.project.pk, "classifier") == "version 1"
    assert [round(q) for q in classifier.rate([{"question_words": 5}, {"question_words": 15}])] == [1, 0]

    assert running.run_batch("train", "")
    assert Item.objects.get(pk=waiting.pk).priority < 0.3

    second = retrain(admin.project)
    assert "the current one stays" in second.message
    assert not second.version.is_live

    client = browser_of(admin)
    assert "Place&#x27;s random forest" in client.get("/p/newsroom/classifier/2/").text
    rows = rows_of(gzip.decompress(client.get("/p/newsroom/classifier/2/snapshot.jsonl.gz").content))
    assert {row["source"] for row in rows if row["held_out"]} == {"annotators"}
    assert "Bridge" not in str(rows)
    client.post("/p/newsroom/classifier/2/live/")
    assert versions.live_name(admin.project.pk, "classifier") == "version 2"
    client.post("/p/newsroom/classifier/default/")
    assert versions.live_name(admin.project.pk, "classifier").startswith("questions@")


def test_too_few_labels_get_a_plain_message(add_item, project):
    add_item()
    with pytest.raises(CommandError, match="Too few labelled questions: 0 to train on"):
        call_command("train", "questions")
    assert not project.versions.exists()


def test_one_class_gets_a_plain_message(label_all, project):
    label_all(lambda words: "good")
    assert "none is labelled bad" in retrain(project).message


def test_enough_new_labels_start_one_retraining(add_item, anna, admin, rate):
    rules.change(admin, retrain_after=2)
    counts = []
    for _ in range(5):
        add_item()
        rate(anna)
        counts.append(admin.project.retrainings.count())
    assert counts == [0, 1, 1, 1, 1]


def test_a_reviewers_decision_is_a_weaker_label_and_the_export_keeps_the_sources_apart(
    add_claim, reviewer, anna, ben, rate
):
    (telling,) = REFUTED.pairs
    beside = replace(telling, question="What reopened?", claim_answer=replace(telling.claim_answer, span=Span(4, 10)))
    claim = finish_check(add_claim(), replace(REFUTED, dropped=(replace(beside, explains=False),)))
    offer_questions(claim, outcome=Label.REFUTES)

    def exported(*keys):
        rows = rows_of(b"".join(export_questions(claim.project, by=None)))
        return [tuple(row[key] for key in keys) for row in reversed(rows)]

    assert exported("label", "label_source", "model_labelled") == [("bad", "verifier", True)] * 2
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    assert exported("label", "label_source", "dropped") == [("good", "reviewer", False), ("bad", "reviewer", True)]
    for seat, value in [(anna, "bad"), (anna, "bad")]:
        rate(seat, value)
    assert exported("label", "label_source", "reviewer_label")[0] == ("bad", "annotators", "good")
    rate(ben, "good"), rate(ben, "good")
    (label, given, features), _ = exported("label", "labels", "features")
    assert label is None
    assert [one["label"] for one in given] == ["bad", "good"]
    assert "anna" not in str(given)
    assert (features["question_words"], features["evidence_PER"]) == (5, 0)
    assert all(known.best is None for known in labels.known(list(labels.specimens(claim.project))))
