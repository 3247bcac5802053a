"""The verdict, and how sure it is."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from factcheck.nlp.config import NO_MODEL
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import SURE, Judgement
from factcheck.nlp.stages.reckon import reckon
from factcheck.nlp.stages.select import Selection

NO_EVIDENCE = Judgement(supports=0.0, refutes=0.0, unsettled=1.0)
UNREAD = Judgement(supports=0.33, refutes=0.33, unsettled=0.34)  # in a language that the verifier does not know


class Blend(NamedTuple):
    """Two logistic regressions over the models' log-odds: does the evidence settle the claim, and which way?"""

    settled: tuple[float, ...]  # a weight for each model
    settled_bias: float
    supported: tuple[float, ...]

    def __call__(self, *opinions: Judgement) -> Judgement:
        settled = _logistic(
            self.settled_bias + sum(w * one.settledness for w, one in zip(self.settled, opinions, strict=True))
        )
        supported = _logistic(sum(w * one.leaning for w, one in zip(self.supported, opinions, strict=True)))
        return Judgement(settled * supported, settled * (1 - supported), 1 - settled)


# docs/pipeline.md says how these were fitted.
ALONE = Blend((0.65,), 1.0, (0.9,))
REFEREED = Blend((0.52, 0.09), 1.1, (0.43, 0.33))


def weigh(selections: Sequence[Selection], models: Toolkit) -> list[Judgement]:
    read = {index: one for index, one in enumerate(selections) if one.places}
    pairs = {index: (one.context.text, one.claim) for index, one in read.items()}
    first = dict(zip(pairs, models.verifier.judge(list(pairs.values())), strict=True))
    verdicts = {index: ALONE(one) if read[index].is_english else one for index, one in first.items()}

    doubtful = [index for index, one in verdicts.items() if read[index].is_english and one.confidence < SURE]
    if doubtful and models.names.referee != NO_MODEL:
        for index, second in zip(doubtful, models.referee.judge([pairs[index] for index in doubtful]), strict=True):
            verdicts[index] = REFEREED(first[index], second)

    for index, reckoned in zip(read, reckon(list(read.values()), models.verifier), strict=True):
        if reckoned and reckoned.label is not verdicts[index].label:
            verdicts[index] = ALONE(reckoned)
    calibrated = models.verifier.calibration
    return [
        calibrated(verdicts[index]) if one.places else UNREAD if one.is_foreign else NO_EVIDENCE
        for index, one in enumerate(selections)
    ]


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
