import io
import json
from dataclasses import replace

import numpy as np
import pytest
from django.core.management import call_command
from sklearn.ensemble import ExtraTreesClassifier

from factcheck.nlp.adapter import Tuning
from factcheck.nlp.errors import ModelError
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.quality.classifier import Classifier
from factcheck.nlp.quality.examples import is_held_out
from factcheck.nlp.quality.features import Asked, wording_features
from factcheck.nlp.results import NO_ANSWER
from tests.support import CLAIM, CONTRADICTED, FOLLOWS, REFUTED, SOURCE, jsonl


def constant(quality):
    return replace(
        Classifier.of_forest(ExtraTreesClassifier(1).fit([[0], [0]], [0, 1]), ["a"]), good=np.array([quality])
    )


def test_the_stored_forest_rates_as_scikit_learn_does():
    values = np.random.default_rng(0).normal(size=(400, 3)).round(1)
    forest = ExtraTreesClassifier(10, min_samples_leaf=3, random_state=0).fit(values[:200], values[:200].prod(1) > 0)
    stored = Classifier.from_bytes(Classifier.of_forest(forest, "abc").to_bytes())
    rows = [{name: value for name, value in zip("abc", row, strict=True) if value} for row in values]
    assert stored.rate(rows) == pytest.approx(forest.predict_proba(values)[:, 1], abs=1e-6)
    assert stored.rate([]) == []


def test_a_folder_with_no_classifier_is_a_model_error(tmp_path):
    with pytest.raises(ModelError):
        Classifier.read(tmp_path)


@pytest.mark.parametrize("answer", [NO_ANSWER, REFUTED.pairs[0].claim_answer])
def test_where_the_correction_is_the_claim_no_feature_holds_the_verdict(answer):
    pairs = [replace(REFUTED.pairs[0], evidence_answer=answer)]
    assert wording_features(Asked(CLAIM, SOURCE.text, pairs, FOLLOWS)) == wording_features(
        Asked(CLAIM, SOURCE.text, pairs, CONTRADICTED)
    )


@pytest.mark.slow
def test_poor_questions_are_dropped_but_never_the_last(pipeline):
    case = Case("Pier 300 opened in 1911.", (Passage("Pier 300 opened in 1932."),))
    (liking,), (disliking,), (default,) = (
        pipeline.tuned(Tuning(classifier=c)).check([case]) for c in (constant(1), constant(0), None)
    )
    assert (len(liking.pairs), len(liking.dropped)) == (2, 0)
    assert (len(disliking.pairs), len(disliking.dropped)) == (1, 1)
    assert [pair.evidence_answer.text for pair in default.pairs] == ["1932"]
    assert default.pairs[0].quality > 0.5 > default.dropped[0].quality


@pytest.mark.slow
def test_training_on_a_claim_file(tmp_path):
    rows = [
        {"claim": f"Pier {n} {'never ' * (n % 2)}opened in 1911.", "evidence": f"Pier {n} opened in 1911."}
        for n in range(100)
    ]
    chosen = []
    for apart, count in [(True, 3), (False, 5)]:
        for half in (rows[::2], rows[1::2]):
            chosen += [row for row in half if is_held_out(row["claim"]) == apart][:count]
    (tmp_path / "claims.jsonl").write_text(jsonl(chosen))
    arguments = ["--from", tmp_path / "claims.jsonl", "--output", tmp_path, "--json"]
    call_command("train", "questions", *map(str, arguments), stdout=(out := io.StringIO()))
    report = json.loads(out.getvalue())
    assert report["questions"] >= 30
    assert list(report["macro_f1"]) == ["logistic_regression", "random_forest", "default"]
    assert report["macro_f1"]["default"] > 0.7
    assert Classifier.read(tmp_path).rate([{}])
