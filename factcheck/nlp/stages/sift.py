"""Rank a claim's questions by the classifier's opinion, and drop the poor ones."""

from collections.abc import Sequence
from dataclasses import replace

from factcheck.nlp.quality.classifier import GOOD_FROM, Classifier
from factcheck.nlp.quality.features import Asked, wording_features
from factcheck.nlp.results import AnswerPair
from factcheck.nlp.stages.verify import Finding

Pairs = list[list[AnswerPair]]


def sift(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], classifier: Classifier
) -> tuple[Pairs, Pairs]:
    """For each claim, the questions kept and those dropped. The best is always kept, and a repeat never."""
    kept, dropped = [], []
    for finding, asked in zip(findings, pairs, strict=True):
        qualities = classifier.rate(
            wording_features(Asked(finding.claim, finding.focus.text, asked, finding.judgement))
        )
        rated = sorted(zip(qualities, asked, strict=True), key=lambda entry: -entry[0])
        ranked = [replace(pair, quality=round(quality, 4)) for quality, pair in rated]
        distinct: dict[tuple[str, str], AnswerPair] = {}
        for pair in ranked[: max(1, sum(quality >= GOOD_FROM for quality in qualities))]:
            distinct.setdefault((pair.claim_answer.text, pair.evidence_answer.text), pair)
        kept.append(list(distinct.values()))
        dropped.append([pair for pair in ranked if pair not in kept[-1]])
    return kept, dropped
