"""Place's tables 5.1 and 5.2: what the verifier says of true and of false claims, before and after each method."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Any

from factcheck.nlp.evaluation.wording import is_exact, sari
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label, Labelled, Result

ORIGINAL = "original"
TABLES = {"supported": Label.SUPPORTS, "refuted": Label.REFUTES}
CLAIMS_AT_ONCE = 64


def evaluate(
    rows: Sequence[Labelled],
    compare: Callable[[Sequence[Case]], Mapping[str, Sequence[Result]]],
    progress: Callable[[int], object],
) -> dict[str, Any]:
    """Shares are fractions. A change is relative to the original claims' count, and None where that is 0."""
    verdicts: dict[tuple[Label, str], Counter[Label]] = defaultdict(Counter)
    wordings: dict[str, list[tuple[bool, float]]] = defaultdict(list)
    questions: Counter[str] = Counter()
    for start in range(0, len(rows), CLAIMS_AT_ONCE):
        batch = rows[start : start + CLAIMS_AT_ONCE]
        compared = compare([row.case for row in batch])
        for row, result in zip(batch, next(iter(compared.values())), strict=True):
            verdicts[row.label, ORIGINAL][result.verdict] += 1
        for method, results in compared.items():
            for row, result in zip(batch, results, strict=True):
                verdicts[row.label, method][(result.proposals[0] if result.proposals else result).judgement.label] += 1
                questions.update(kept=sum(p.quality is not None for p in result.pairs), dropped=len(result.dropped))
                if row.reference and row.label is Label.REFUTES:
                    text = result.correction or result.claim
                    wordings[method].append((is_exact(text, row.reference), sari(result.claim, text, row.reference)))
        progress(start + len(batch))
    return {
        "claims": len(rows),
        **{
            name: {
                method: _row(counts, verdicts[label, ORIGINAL])
                for (truth, method), counts in verdicts.items()
                if truth is label
            }
            for name, label in TABLES.items()
        },
        "references": {
            method: {"claims": len(scores), "exact": fmean(e for e, _ in scores), "sari": fmean(s for _, s in scores)}
            for method, scores in wordings.items()
        },
        "questions": {"generated": questions.total(), "dropped": questions["dropped"]},
    }


def _row(counts: Counter[Label], original: Counter[Label]) -> dict[str, dict[str, float | None]]:
    return {
        label.value: {
            "claims": counts[label],
            "share": counts[label] / counts.total(),
            "change": counts[label] / original[label] - 1 if original[label] else None,
        }
        for label in Label
    }
