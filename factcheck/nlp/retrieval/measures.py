"""How well evidence was found and judged, as the FEVER task defines it (Thorne et al. 2018)."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Label

DEPTHS = (1, 3, 5)
FEVER_DEPTH = 5
GoldSet = Collection[tuple[str, int | None]]  # sentences, each as its page and line; with no line, any will do


class Trial(NamedTuple):
    label: Label
    gold: Sequence[GoldSet]  # any one set is enough
    verdict: Label
    found: Sequence[Passage]  # best first
    miscorrected: bool = False  # a correction was proposed though the claim is not false


def has_gold(trial: Trial, depth: int) -> bool:
    """Whether a whole set is among the first passages."""
    found = {(passage.page, line) for passage in trial.found[:depth] for line in (passage.line, None)}
    return any(found.issuperset(sentences) for sentences in trial.gold)


def measures(trials: Sequence[Trial]) -> dict[str, float | None]:
    """Fractions; None where no claim counts towards one, or the file names no gold sentences."""
    unverifiable = [trial for trial in trials if trial.label is Label.NOT_ENOUGH_INFO]
    cited = [trial for trial in trials if trial.gold and trial.label is not Label.NOT_ENOUGH_INFO]
    earned = [t.verdict is t.label and (t.label is Label.NOT_ENOUGH_INFO or has_gold(t, FEVER_DEPTH)) for t in trials]
    return {
        **{f"recall_at_{depth}": _share([has_gold(trial, depth) for trial in cited]) for depth in DEPTHS},
        "label_accuracy": _share([trial.verdict is trial.label for trial in trials]),
        "fever_score": _share(earned) if cited else None,
        "unverifiable_corrected": _share([trial.miscorrected for trial in unverifiable]),
        "true_corrected": _share([trial.miscorrected for trial in trials if trial.label is Label.SUPPORTS]),
    }


def _share(outcomes: Sequence[bool]) -> float | None:
    return fmean(outcomes) if outcomes else None
