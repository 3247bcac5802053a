"""Published fact-checks as schema.org's ClaimReview."""

import datetime
import json
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from factcheck.accounts import audit
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.formats.jsonl import json_line
from publishing import editions
from publishing.editions import Edition

AT_ONCE = 200
UNSAFE_IN_SCRIPTS = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def claim_review(edition: Edition) -> dict[str, Any]:
    publisher, scale = edition.publisher, edition.scale
    place = (
        {"ratingValue": scale.index(edition.rating) + 1, "worstRating": 1, "bestRating": len(scale)} if scale else {}
    )
    speaker = _node("Organization" if edition.speaker_is_organisation else "Person", name=edition.speaker)
    review = _node(
        "ClaimReview",
        url=edition.url,
        headline=edition.title,
        author=_node("Organization", name=publisher.name, url=publisher.website or publisher.url),
        datePublished=_moment(edition.published_at),
        dateModified=_moment(edition.changed_at),
        claimReviewed=edition.claim,
        itemReviewed=_node(
            "Claim",
            text=edition.claim,
            author=speaker,
            datePublished=edition.date and edition.date.isoformat(),
            appearance=_node("CreativeWork", url=edition.appeared_at),
        ),
        reviewRating=_node("Rating", alternateName=edition.rating, ratingExplanation=edition.correction, **place),
        reviewBody=edition.plain_explanation,
        citation=[
            _node(
                "CreativeWork",
                name=source.title,
                url=source.url,
                publisher=_node("Organization", name=source.publisher),
                datePublished=source.date and source.date.isoformat(),
                text=source.text,
            )
            for source in edition.sources
        ],
        correction=[_node("CorrectionComment", text=text, datePublished=_moment(at)) for at, text in edition.changes],
    )
    return {"@context": "https://schema.org", **review}


def for_script(edition: Edition) -> SafeString:
    """Nothing in it can close the element that holds it."""
    return mark_safe(json.dumps(claim_review(edition)).translate(UNSAFE_IN_SCRIPTS))


def export_claim_reviews(project: Project, *, by: User | None, request: HttpRequest | None = None) -> Iterator[bytes]:
    """JSONL of what was public at one moment."""
    audit.record("exported fact-checks", by=by, project=project)
    with snapshot():
        publisher, last = editions.publisher_of(project, request), 0
        while chunk := list(editions.published(project.slug).filter(pk__gt=last).order_by("pk")[:AT_ONCE]):
            yield b"".join(json_line(claim_review(edition)) for edition in editions.live(chunk, publisher))
            last = chunk[-1].pk


def _node(kind: str, **properties: Any) -> dict[str, Any]:
    """Validators object to empty values, so they are left out, as is a node that has no others."""
    known = {name: value for name, value in properties.items() if value}
    return {"@type": kind, **known} if known else {}


def _moment(moment: datetime.datetime) -> str:
    return timezone.localtime(moment).isoformat(timespec="seconds")
