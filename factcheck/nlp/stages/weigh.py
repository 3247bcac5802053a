"""The verdict, and how sure it is."""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from factcheck.nlp.calibration import Calibration
from factcheck.nlp.config import NO_MODEL
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import SURE, Judgement
from factcheck.nlp.stages.reckon import reckon
from factcheck.nlp.stages.select import Selection

NO_EVIDENCE = Judgement(supports=0.0, refutes=0.0, unsettled=1.0)
UNREAD = Judgement(supports=0.33, refutes=0.33, unsettled=0.34)  # in a language that the verifier does not know
# Evidence that a person gives is meant to settle the claim. A search returns the closest text, whether it does or not.
DOUBTED = Calibration(unsettled=log(5))
PLAINLY_UNSETTLED = 0.7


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

    doubtful = [index for index, one in verdicts.items() if _needs_referee(read[index], one)]
    if doubtful and models.names.referee != NO_MODEL:
        for index, second in zip(doubtful, models.referee.judge([pairs[index] for index in doubtful]), strict=True):
            verdicts[index] = REFEREED(first[index], second)

    for index, reckoned in zip(read, reckon(list(read.values()), models.verifier), strict=True):
        if reckoned and reckoned.label is not verdicts[index].label:
            verdicts[index] = ALONE(reckoned)
    for index, one in read.items():
        calibrated = models.verifier.calibration(verdicts[index])
        verdicts[index] = DOUBTED(calibrated) if one.retrieved else calibrated
    return [verdicts.get(index, UNREAD if one.is_foreign else NO_EVIDENCE) for index, one in enumerate(selections)]


def _needs_referee(selection: Selection, verdict: Judgement) -> bool:
    """It has a say in which way a claim is settled, but too little in whether it is to undo the doubt of a search."""
    found_nothing = selection.retrieved and DOUBTED(verdict).unsettled >= PLAINLY_UNSETTLED
    return selection.is_english and verdict.confidence < SURE and not found_nothing


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
