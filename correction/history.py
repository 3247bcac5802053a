"""Everything that has happened to a claim, oldest first."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from correction.models import OF_THE_CLAIM, Verdict
from factcheck.accounts.models import AuditEvent
from factcheck.claims.changes import ASSIGNED, RECHECKED
from factcheck.claims.models import Claim
from factcheck.nlp.results import UNSURE_BELOW


class Entry(NamedTuple):
    at: datetime.datetime
    who: str
    what: str
    text: str = ""


def history(claim: Claim) -> list[Entry]:
    return sorted(_entries(claim), key=lambda entry: entry.at)


def _entries(claim: Claim) -> Iterator[Entry]:
    source = f" from {claim.upload.name}" if claim.upload else ""
    yield Entry(claim.created_at, str(claim.created_by or "The operator"), f"added the claim{source}")
    for old in claim.revisions.select_related("replaced_by"):
        yield Entry(old.replaced_at, str(old.replaced_by), "revised the claim or its evidence. It read", old.text)
    proposed = dict(claim.runs.filter(proposals__rank=0).values_list("id", "proposals__text"))
    for verdict in Verdict.objects.filter(OF_THE_CLAIM, run__claim=claim).select_related("run"):
        correction = proposed.get(verdict.run_id, "")
        how = "was unsure, but leaned to the view" if verdict.judgement.confidence < UNSURE_BELOW else "found"
        what = f"{how} that {str(verdict).lower()}" + ", and proposed" * bool(correction)
        yield Entry(verdict.run.created_at, "The check", what, correction)
    for review in claim.reviews.select_related("reviewer", "proposal", "withdrawal__by"):
        outcome = (
            review.proposal.text if review.proposal else review.get_reason_display() or review.get_verdict_display()
        )
        yield Entry(
            review.created_at, str(review.reviewer), review.get_decision_display(), f"{outcome}\n{review.note}".strip()
        )
        if withdrawal := getattr(review, "withdrawal", None):
            yield Entry(withdrawal.created_at, str(withdrawal.by), "undid that decision", withdrawal.why)
    for comment in claim.comments.select_related("author"):
        yield Entry(comment.created_at, str(comment.author), "commented", comment.text)
    events = AuditEvent.objects.filter(
        project=claim.project_id, claim=claim.pk, action__in=[ASSIGNED, RECHECKED], at__gte=claim.created_at
    )
    for event in events.select_related("actor"):
        yield Entry(event.at, str(event.actor), f"{event.action.replace('a claim', 'it')} {event.detail}".strip())
