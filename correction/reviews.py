"""What a reviewer can decide, and how a decision is taken back."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from correction.models import Decision, Proposal, Reason, Review, Run, Withdrawal
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.claims.changes import MAX_NOTE_CHARS, changing, checked_text
from factcheck.claims.models import Claim
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Priority
from factcheck.matching import precedents
from factcheck.nlp.results import Label

CHECK_WORDING = "check_wording"
RECENT = timedelta(minutes=30)
VERDICT_IMPLIED_BY: dict[str, str] = {
    Reason.CLAIM_IS_RIGHT: Label.SUPPORTS,
    Reason.WEAK_EVIDENCE: Label.NOT_ENOUGH_INFO,
}


@dataclass(frozen=True)
class Choice:
    decision: str
    version: int  # of the claim as the reviewer saw it
    proposal: int = 0  # accepted: its rank
    text: str = ""  # edited
    verdict: str = ""  # overridden; optional for edited
    reason: str = ""  # rejected
    note: str = ""


def standing() -> QuerySet[Review]:
    return Review.objects.filter(withdrawal=None).select_related("reviewer", "proposal__verdict", "proposal__job")


def latest_by(seat: Seat) -> Review | None:
    """The decision that "undo" would take back."""
    recent = standing().filter(reviewer=seat.user, created_at__gt=timezone.now() - RECENT)
    return recent.filter(claim__project=seat.project).select_related("claim").order_by("-created_at").first()


def decide(claim: Claim, choice: Choice, seat: Seat) -> Review:
    """Sending the same decision twice gives the same review."""
    try:
        with changing(claim, choice.version):
            return _decide(claim, choice, seat)
    except Conflict as conflict:
        earlier = standing().filter(claim=claim).first()
        if earlier is None:
            raise
        if earlier.reviewer == seat.user and _repeats(choice, earlier):
            return earlier
        raise Conflict(f"{earlier} first, so your decision was not saved.") from conflict


def undo(claim: Claim, *, version: int, why: str, seat: Seat) -> None:
    why = checked_text(why, "the reason", MAX_NOTE_CHARS)
    with changing(claim, version):
        review = standing().filter(claim=claim).first()
        if review is None:
            raise Conflict("There is no decision to undo.")
        if review.reviewer != seat.user and not seat.is_admin:
            raise Refusal(f"Only {review.reviewer} or an admin can undo this decision.")
        if review.reviewer != seat.user and not why:
            raise Refusal("Say why you are undoing a colleague's decision.")
        Withdrawal.objects.create(review=review, by=seat.user, why=why or "Undone by its author.")
        proposed = review.run.proposals.filter(rank=0).first()
        _show_in_queue(claim, Claim.State.TO_REVIEW, review.run.verdicts.get(proposal=None).label, proposed)
        precedents.forget(claim)
        audit.record("undid a decision", by=seat.user, project=seat.project, claim=claim.pk)


def _decide(claim: Claim, choice: Choice, seat: Seat) -> Review:
    if claim.state != Claim.State.TO_REVIEW:
        raise Conflict("This claim is not waiting for review.")
    run = claim.runs.get(job=claim.job_id)
    note = checked_text(choice.note, "the note", MAX_NOTE_CHARS)
    review = Review(
        claim=claim, version=choice.version, run=run, reviewer=seat.user, decision=choice.decision, note=note
    )
    review.project, review.verdict = seat.project, claim.verdict
    review.proposed_by = fingerprint(sorted(run.setup.get("models", {}).items())) if claim.correction else ""
    match choice.decision:
        case Decision.ACCEPTED:
            review.proposal = run.proposals.filter(rank=choice.proposal).first()
            _require(review.proposal, "There is no such correction to accept.")
        case Decision.EDITED:
            review.verdict = choice.verdict or (Label.REFUTES if claim.verdict == Label.SUPPORTS else claim.verdict)
            review.proposal = _own_wording(claim, run, choice.text)
        case Decision.REJECTED:
            _require(claim.correction, "There is no correction to reject.")
            _require(choice.reason, "Choose a reason for rejecting the correction.")
            _require(choice.reason != Reason.OTHER or note, "Add a note that says what is wrong.")
            review.reason, review.verdict = choice.reason, VERDICT_IMPLIED_BY.get(choice.reason, claim.verdict)
        case Decision.CONFIRMED:
            _require(not claim.correction, "A correction is proposed: accept, edit or reject it.")
        case Decision.OVERRIDDEN:
            _require(choice.verdict not in ("", claim.verdict), "Choose a different verdict.")
            review.verdict = choice.verdict
        case _:
            raise Refusal("There is no such decision.")
    review.save()
    _show_in_queue(claim, Claim.State.REVIEWED, review.verdict, review.proposal)
    precedents.remember(claim)
    audit.record(review.get_decision_display(), by=seat.user, project=seat.project, claim=claim.pk)
    return review


def _own_wording(claim: Claim, run: Run, text: str) -> Proposal:
    """The reviewer has the last word, but the verifier still gets to see it."""
    text = checked_text(text, "the correction", MAX_CLAIM_CHARS)
    _require(text, "The correction is empty.")
    _require(
        text.split() != claim.text.split(),
        "That is the claim's own wording. If the claim is right, change the verdict.",
    )
    (job,) = queueing.enqueue(kind=CHECK_WORDING, queue=Queue.GPU, project=claim.project, priority=Priority.PERSON)
    return run.proposals.create(text=text, source="reviewer", job=job)


def _repeats(choice: Choice, review: Review) -> bool:
    wording = review.proposal
    return (
        (choice.version, choice.decision, choice.note.strip()) == (review.version, review.decision, review.note)
        and (review.decision != Decision.REJECTED or choice.reason == review.reason)
        and (review.decision not in (Decision.EDITED, Decision.OVERRIDDEN) or choice.verdict in ("", review.verdict))
        and (
            wording is None
            or (choice.text.strip() == wording.text if wording.rank is None else choice.proposal == wording.rank)
        )
    )


def _show_in_queue(claim: Claim, state: str, verdict: str, wording: Proposal | None) -> None:
    claim.state, claim.verdict, claim.correction = state, verdict, wording.text if wording else ""
    claim.has_correction = bool(wording)
    claim.save(update_fields=["state", "verdict", "correction", "has_correction"])


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)
