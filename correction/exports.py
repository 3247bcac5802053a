"""Claims with their results and decisions, as the rows of an export."""

from collections.abc import Iterator, Sequence
from typing import Any

from correction import reviews, runs
from correction.models import Review
from factcheck.accounts import audit
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.claims.models import Claim
from factcheck.formats.jsonl import json_line
from factcheck.formats.results import result_row, unchecked_row
from factcheck.nlp.results import Result

CLAIMS_AT_ONCE = 500
DECISION_KEYS = [
    "decision",
    "final_text",
    "final_verdict",
    "final_text_verdict",
    "reason",
    "note",
    "reviewer",
    "reviewed_at",
]


def export_corrections(project: Project, *, only_reviewed: bool, by: User | None) -> Iterator[bytes]:
    """JSONL of the project as it stood at one moment, a few hundred claims at a time."""
    audit.record("exported corrections", by=by, project=project)
    claims = project.claims.filter(state=Claim.State.REVIEWED) if only_reviewed else project.claims.all()
    with snapshot():
        last = 0
        while chunk := list(claims.filter(pk__gt=last).order_by("pk")[:CLAIMS_AT_ONCE]):
            yield b"".join(map(json_line, claim_rows(chunk)))
            last = chunk[-1].pk


def claim_rows(claims: Sequence[Claim]) -> list[dict[str, Any]]:
    results = runs.current_results(claims)
    reviewed = [claim.pk for claim in claims if claim.state == Claim.State.REVIEWED]
    decisions = {review.claim_id: review for review in reviews.standing().filter(claim__in=reviewed)}
    rows = []
    for claim in claims:
        result = results.get(claim.pk)
        rows.append(
            {
                **(result_row(claim.reference, result) if result else unchecked_row(claim.reference, claim.case)),
                "runners_up": [proposal.text for proposal in result.proposals[1:]] if result else [],
                "question_ratings": _ratings(result) if result else [],
                "speaker": claim.speaker or None,
                "date": claim.date and claim.date.isoformat(),
                "url": claim.url or None,
                **_decision(claim, decisions.get(claim.pk)),
            }
        )
    return rows


def _ratings(result: Result) -> list[dict[str, Any]]:
    return [
        {"question": pair.question, "quality": pair.quality, "dropped": dropped}
        for dropped, pairs in [(False, result.pairs), (True, result.dropped)]
        for pair in pairs
    ]


def _decision(claim: Claim, review: Review | None) -> dict[str, Any]:
    if review is None:
        return dict.fromkeys(DECISION_KEYS)
    return {
        "decision": review.decision,
        "final_text": review.proposal.text if review.proposal else claim.text,
        "final_verdict": review.verdict,
        "final_text_verdict": review.wording_verdict and review.wording_verdict.label,
        "reason": review.reason or None,
        "note": review.note or None,
        "reviewer": review.reviewer.username,
        "reviewed_at": review.created_at.isoformat(timespec="seconds"),
    }
