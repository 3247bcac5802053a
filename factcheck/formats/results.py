"""The row that the command, the API and the export all give for a checked claim."""

from typing import Any

from factcheck.formats.passages import passage_record
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Result


def result_row(claim_id: str, result: Result) -> dict[str, Any]:
    return {
        "id": claim_id,
        "claim": result.claim,
        "verdict": result.verdict.value,
        "confidence": round(result.confidence, 4),
        "correction": result.correction,
        "correction_verdict": result.proposals[0].judgement.label.value if result.proposals else None,
        "explanation": result.explanation,
        "evidence": list(map(passage_record, result.evidence)),
        "questions": [
            {
                "question": pair.question,
                "claim_answer": pair.claim_answer.text,
                "evidence_answer": pair.evidence_answer.text,
                "similarity": pair.similarity,
            }
            for pair in result.pairs
        ],
    }


def unchecked_row(claim_id: str, case: Case) -> dict[str, Any]:
    """The same keys, for a claim that has no result."""
    return {
        "id": claim_id,
        "claim": case.claim,
        **dict.fromkeys(["verdict", "confidence", "correction", "correction_verdict", "explanation"]),
        "evidence": list(map(passage_record, case.evidence)),
        "questions": [],
    }
