"""Fitting Place's two models and ours, and judging them on held-out claims."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectFromModel
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score
from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold
from sklearn.preprocessing import MinMaxScaler

from factcheck.nlp.quality.classifier import GOOD_FROM, Classifier, matrix
from factcheck.nlp.quality.examples import FOLDS, Example, require_enough
from factcheck.nlp.quality.features import COUNTED, FROM_MODELS

THESIS_FEATURES = (*COUNTED, *FROM_MODELS)
TREES, MOST_LEAVES = 150, 400  # a stored version stays under 3 MB


class Trained(NamedTuple):
    classifier: Classifier
    report: dict[str, Any]


def train(training: Sequence[Example], held_out: Sequence[Example], seed: int = 0) -> Trained:
    require_enough(training, held_out)
    regression, forest = LogisticRegression(max_iter=2_000), RandomForestClassifier(random_state=seed)
    scores = {
        "logistic_regression": _thesis_model(regression, {"C": [0.1, 1, 10, 1_000]}, training, held_out),
        "random_forest": _thesis_model(forest, {"max_depth": [5, 7, 9]}, training, held_out),
    }
    classifier, settings, importances = fit_default(training, seed)
    return Trained(
        classifier,
        {
            "trained_on": len(training),
            "held_out": len(held_out),
            "scores": scores | {"default": judge(classifier, held_out) | {"settings": settings}},
            "importances": importances,
        },
    )


def fit_default(training: Sequence[Example], seed: int = 0) -> tuple[Classifier, dict[str, Any], dict[str, float]]:
    """With its settings and its features' importances. It reads only features that the pipeline has for nothing."""
    names = sorted({name for example in training for name in example.features} - set(FROM_MODELS))
    forest = ExtraTreesClassifier(TREES, max_features=0.3, max_leaf_nodes=MOST_LEAVES, random_state=seed)
    search = _search(forest, {"min_samples_leaf": [2, 4, 8]}, _values(training, names), training)
    importances = zip(names, map(float, search.best_estimator_.feature_importances_), strict=True)
    ranked = dict(sorted(importances, key=lambda entry: -entry[1]))
    return Classifier.of_forest(search.best_estimator_, names), search.best_params_, ranked


def judge(classifier: Classifier, held_out: Sequence[Example]) -> dict[str, Any]:
    qualities = classifier.rate([example.features for example in held_out])
    return _scores(held_out, [quality >= GOOD_FROM for quality in qualities])


def _thesis_model(
    model: Any, grid: dict[str, list[Any]], training: Sequence[Example], held_out: Sequence[Example]
) -> dict[str, Any]:
    """Scaled features, those that a first fit finds useful, then a grid search."""
    scaler = MinMaxScaler().fit(values := _values(training, THESIS_FEATURES))
    selector = SelectFromModel(model).fit(scaler.transform(values), _labels(training), sample_weight=_weights(training))
    search = _search(model, grid, selector.transform(scaler.transform(values)), training)
    guesses = search.predict(selector.transform(scaler.transform(_values(held_out, THESIS_FEATURES))))
    selected = selector.get_feature_names_out(THESIS_FEATURES).tolist()
    return _scores(held_out, guesses) | {"settings": search.best_params_, "features": selected}


def _search(model: Any, grid: dict[str, list[Any]], values: Any, examples: Sequence[Example]) -> Any:
    search = GridSearchCV(model, grid, scoring="f1_macro", cv=StratifiedGroupKFold(FOLDS))
    groups = [example.claim for example in examples]
    return search.fit(values, _labels(examples), groups=groups, sample_weight=_weights(examples))


def _values(examples: Sequence[Example], names: Sequence[str]) -> Any:
    return matrix([example.features for example in examples], names)


def _labels(examples: Sequence[Example]) -> Any:
    return np.array([example.good for example in examples])


def _weights(examples: Sequence[Example]) -> Any:
    """Good and bad questions weigh the same in all."""
    labels, weights = _labels(examples), np.array([example.weight for example in examples])
    return weights * len(labels) / 2 / np.bincount(labels, weights)[labels.astype(int)]


def _scores(held_out: Sequence[Example], guesses: Any) -> dict[str, Any]:
    labels = _labels(held_out)
    return {
        "macro_f1": float(f1_score(labels, guesses, average="macro")),
        "accuracy": float(np.mean(labels == guesses)),
        "confusion": confusion_matrix(labels, guesses, labels=[False, True]).tolist(),  # bad, good; a row per label
    }
