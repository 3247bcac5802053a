"""Approving, publishing and withdrawing. Each names a draft by its version, so it applies to exactly that text."""

from collections.abc import Iterator
from contextlib import contextmanager

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import User
from factcheck.accounts.projects import reviewers
from factcheck.claims.changes import MAX_NOTE_CHARS, checked_text
from factcheck.claims.models import Claim
from publishing import drafts, markers
from publishing.models import Draft, Publication, Release
from publishing.outlets import outlet_of


def unfinished(draft: Draft) -> list[str]:
    """What its author must still do before anyone can approve or publish it."""
    publication = draft.publication
    is_reviewed = publication.claim.state == Claim.State.REVIEWED
    rules = {
        "Review the claim.": is_reviewed,
        "Save it again: the claim's review has changed since.": draft.follows_review or not is_reviewed,
        "Edit it: it has been withdrawn since it was saved.": not draft.predates_withdrawal,
        "Choose a rating.": draft.rating,
        "Write an explanation.": markers.plain(draft.explanation).strip(),
        "Say what changed, for readers.": draft.what_changed or not publication.released_version,
    }
    return [step for step, is_done in rules.items() if not is_done]


def approvers(draft: Draft) -> list[User]:
    """An approval lapses when its giver is no longer a reviewer here."""
    return list(reviewers(draft.publication.project).filter(pk__in=draft.approvals.values("by")))


def awaits_approval(draft: Draft) -> bool:
    return outlet_of(draft.publication.project).needs_approval and not set(approvers(draft)) - {draft.author}


def may_approve(draft: Draft, seat: Seat) -> bool:
    return draft.author != seat.user or not outlet_of(seat.project).needs_approval


def approve(claim: Claim, *, version: int, seat: Seat) -> None:
    with _as_seen(claim, version, "nothing was approved") as draft:
        _require_finished(draft)
        if not may_approve(draft, seat):
            raise Refusal("You saved this draft, so someone else must approve it.")
        _, is_new = draft.approvals.get_or_create(by=seat.user)
        if is_new:
            _record("approved a fact-check", draft, seat)


def publish(claim: Claim, *, version: int, seat: Seat) -> None:
    """Every release after the first is a correction. Publishing the same draft again changes nothing."""
    with _as_seen(claim, version, "nothing was published") as draft:
        publication = draft.publication
        if publication.state == Publication.State.PUBLISHED and not publication.has_unpublished_draft:
            return
        _require_finished(draft)
        if awaits_approval(draft):
            raise Refusal(f"Someone other than {draft.author} must approve {draft} first.")
        _record("corrected a fact-check" if publication.released_version else "published a fact-check", draft, seat)
        publication.released_version = draft.version
        _release(Release(publication=publication, draft=draft, by=seat.user), Publication.State.PUBLISHED)


def withdraw(claim: Claim, *, version: int, why: str, is_why_public: bool, seat: Seat) -> None:
    """It may be urgent, so it never waits for a second person."""
    why = checked_text(why, "the reason", MAX_NOTE_CHARS)
    if not why:
        raise Refusal("Say why you are withdrawing it.")
    if is_why_public and outlet_of(seat.project).needs_approval:
        raise Refusal("In this project no words go out on one person's say, so the reason cannot be shown.")
    with _as_seen(claim, version, "nothing was withdrawn") as draft:
        publication = draft.publication
        if publication.state == Publication.State.DRAFT:
            raise Refusal("This has not been published.")
        if publication.state == Publication.State.PUBLISHED:
            audit.record("withdrew a fact-check", by=seat.user, project=seat.project, claim=claim.pk)
            release = Release(publication=publication, why=why, is_why_public=is_why_public, by=seat.user)
            _release(release, Publication.State.WITHDRAWN)
        elif publication.releases.values_list("by", "why").last() != (seat.user.pk, why):
            raise Conflict("This has already been withdrawn.")


@contextmanager
def _as_seen(claim: Claim, version: int, otherwise: str) -> Iterator[Draft]:
    with drafts.locked(claim) as draft:
        if draft is None or draft.version != version:
            raise drafts.stale(draft, otherwise)
        yield draft


def _require_finished(draft: Draft) -> None:
    if steps := unfinished(draft):
        raise Refusal(" ".join(["This draft is not ready.", *steps]))


def _release(release: Release, state: Publication.State) -> None:
    release.save()
    release.publication.state, release.publication.released_at = state, release.created_at
    release.publication.save()


def _record(action: str, draft: Draft, seat: Seat) -> None:
    audit.record(action, by=seat.user, project=seat.project, claim=draft.publication_id, detail=str(draft))
