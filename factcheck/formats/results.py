"""The row that the command, the API and the export all give for a claim."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from factcheck.formats.passages import PassageRecord, passage_record
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Result


class Findings(NamedTuple):
    """What a row tells of a result. A claim that is not checked has none."""

    verdict: str | None = None
    confidence: float | None = None
    explanation: str | None = None
    proposals: Sequence[Sequence[str]] = ()  # each one's text and verdict, best first
    pairs: Iterable[Sequence[Any]] = ()  # question, claim's answer, evidence's answer, similarity


def result_row(claim_id: str, result: Result) -> dict[str, Any]:
    findings = Findings(
        result.verdict.value,
        result.confidence,
        result.explanation,
        [(proposal.text, proposal.judgement.label.value) for proposal in result.proposals],
        [(pair.question, pair.claim_answer.text, pair.evidence_answer.text, pair.similarity) for pair in result.pairs],
    )
    return claim_row(claim_id, result.claim, list(map(passage_record, result.evidence)), findings)


def unchecked_row(claim_id: str, case: Case) -> dict[str, Any]:
    return claim_row(claim_id, case.claim, list(map(passage_record, case.evidence)), Findings())


def claim_row(claim_id: str, claim: str, evidence: Sequence[PassageRecord], found: Findings) -> dict[str, Any]:
    correction, correction_verdict = found.proposals[0] if found.proposals else (None, None)
    return {
        "id": claim_id,
        "claim": claim,
        "verdict": found.verdict,
        "confidence": found.confidence and round(found.confidence, 4),
        "correction": correction,
        "correction_verdict": correction_verdict,
        "explanation": found.explanation,
        "evidence": evidence,
        "questions": [
            {"question": question, "claim_answer": said, "evidence_answer": read, "similarity": similarity}
            for question, said, read, similarity in found.pairs
        ],
    }
