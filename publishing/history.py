"""Everything that has happened to a fact-check, oldest first. It is for the desk, not for readers."""

from collections.abc import Iterator

from correction.history import Entry
from factcheck.claims.models import Claim
from publishing.models import Approval, Draft, Release


def history(claim: Claim) -> list[Entry]:
    return sorted(_entries(claim), key=lambda entry: entry.at)


def _entries(claim: Claim) -> Iterator[Entry]:
    explanation = ""
    for draft in Draft.objects.filter(publication=claim.pk).select_related("author").defer("sources").order_by("id"):
        # Each wording is shown once, so that one which a later draft replaced can be had back.
        new, explanation = draft.explanation * (draft.explanation != explanation), draft.explanation
        yield Entry(draft.created_at, str(draft.author), f"saved {draft}", new)
    for approval in Approval.objects.filter(draft__publication=claim.pk).select_related("by", "draft"):
        yield Entry(approval.created_at, str(approval.by), f"approved {approval.draft}")
    for release in Release.objects.filter(publication=claim.pk).select_related("by", "draft"):
        what = f"published {release.draft}" if release.draft else "withdrew it"
        yield Entry(release.created_at, str(release.by), what, release.why)
