"""How right a set of verdicts is, and whether their confidence means what it says."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from sklearn.metrics import confusion_matrix, f1_score

from factcheck.nlp.results import SURE, Judgement, Label


def score_verdicts(judgements: Sequence[Judgement], truths: Sequence[Label]) -> dict[str, Any]:
    """Macro-F1 is over the labels that occur among the truths. The matrix has a row for each true label."""
    guesses = [judgement.label for judgement in judgements]
    sure = [one.label is truth for one, truth in zip(judgements, truths, strict=True) if one.confidence >= SURE]
    return {
        "micro_f1": float(f1_score(truths, guesses, average="micro")),
        "macro_f1": float(f1_score(truths, guesses, labels=sorted(set(truths)), average="macro")),
        "confident": len(sure) / len(truths),
        "confident_accuracy": fmean(sure) if sure else None,
        "confusion": confusion_matrix(truths, guesses, labels=list(Label)).tolist(),
    }
