"""Fit the supervised selector: logistic regression on every signal."""

from collections.abc import Collection, Sequence
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tqdm import tqdm

from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.explanations.selecting import UNSUPERVISED, Weights, best, candidates, f1, signals_of
from factcheck.nlp.explanations.signals import Signals

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FOLDS = 5
FEWEST_RULINGS = 2 * FOLDS


class Example(NamedTuple):
    claim: str
    indexes: list[int]
    signals: Signals
    annotated: Collection[int]

    def f1(self, weights: Weights) -> float:
        return f1(best(self.indexes, self.signals, weights), self.annotated)


class Trained(NamedTuple):
    weights: Weights
    f1: float  # each ruling is judged by weights that were fitted without its claim
    unsupervised_f1: float


def train_selector(
    rulings: Sequence[tuple[str, Sequence[str], Collection[int]]], models: "Toolkit", seed: int
) -> Trained:
    """Each ruling is its claim, its sentences, and the indexes of those that justify the verdict."""
    claims = sorted({claim for claim, _, _ in rulings})  # a ruling may be annotated more than once
    if len(claims) < FEWEST_RULINGS:
        raise TooLittleData(f"A selector needs rulings on at least {FEWEST_RULINGS} claims; there are {len(claims)}.")
    examples = [
        Example(
            claim, indexes := candidates(claim, sentences), signals_of(claim, sentences, indexes, models), annotated
        )
        for claim, sentences, annotated in tqdm(rulings, unit=" rulings", disable=None)
    ]
    Random(seed).shuffle(claims)
    fold_of = {claim: at % FOLDS for at, claim in enumerate(claims)}
    folds = [_fit([one for one in examples if fold_of[one.claim] != fold]) for fold in range(FOLDS)]
    held_out = fmean(one.f1(folds[fold_of[one.claim]]) for one in examples)
    return Trained(_fit(examples), held_out, fmean(one.f1(UNSUPERVISED) for one in examples))


def _fit(examples: Sequence[Example]) -> Weights:
    """Sentences compete only within their ruling, so each signal is taken relative to that ruling's mean."""
    tables = [np.column_stack(list(one.signals.values())) for one in examples]
    labels = [index in one.annotated for one in examples for index in one.indexes]
    if len(set(labels)) < 2:
        raise TooLittleData("A selector needs both sentences that are annotated and sentences that are not.")
    rows = np.vstack([table - table.mean(axis=0) for table in tables])
    scaler, model = make_pipeline(StandardScaler(), LogisticRegression()).fit(rows, labels)
    return dict(zip(examples[0].signals, (model.coef_[0] / scaler.scale_).tolist(), strict=True))
