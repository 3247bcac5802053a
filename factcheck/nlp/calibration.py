"""Making confidence mean what it says."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from factcheck.nlp.results import Judgement, Label

CAUTION = 4.0  # how firmly a fit holds to leaving things alone; it matters only while examples are few


class Calibration(NamedTuple):
    """A temperature, and a shift in the log-odds of two verdicts against SUPPORTS."""

    sharpness: float = 1.0
    refutes: float = 0.0
    unsettled: float = 0.0

    def __call__(self, judgement: Judgement) -> Judgement:
        return Judgement.from_logits(self.sharpness * np.array(judgement.logits) + (0, self.refutes, self.unsettled))

    @classmethod
    def fit(cls, judgements: Sequence[Judgement], truths: Sequence[Label]) -> Self:
        """A desk that never labels a claim unsettled has not shown that none is, so such a shift stays at 0."""
        from scipy.optimize import minimize
        from scipy.special import log_softmax

        logits = np.array([judgement.logits for judgement in judgements]).reshape(-1, len(Label))
        right = np.arange(len(truths)), np.array([list(Label).index(truth) for truth in truths], int)

        def loss(values: np.ndarray) -> float:
            fitted = log_softmax(values[0] * logits + (0, *values[1:]), axis=1)
            return float(CAUTION * np.square(values - cls()).sum() - fitted[right].sum())

        shifts = [(-5, 5) if {Label.SUPPORTS, label} <= set(truths) else (0, 0) for label in list(Label)[1:]]
        return cls(*minimize(loss, np.array(cls()), bounds=[(0.1, 3), *shifts]).x.round(4).tolist())
