"""All that the public may know of a fact-check. Pages, feeds, JSON-LD and notices are made from this alone."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.formats.passages import passage_from_record
from factcheck.nlp.inputs import Passage
from publishing import markers
from publishing.models import Draft, Publication, Release
from publishing.outlets import outlet_of

LOCAL_ADDRESS = "http://127.0.0.1:8000"


class Publisher(NamedTuple):
    name: str
    website: str
    site: str  # the desk's own address
    slug: str

    def address(self, name: str, *arguments: str) -> str:
        return self.site + reverse(name, args=[self.slug, *arguments])

    @property
    def url(self) -> str:
        return self.address("public-list")

    @property
    def feed_url(self) -> str:
        return self.address("public-feed")


class Change(NamedTuple):
    at: datetime.datetime
    text: str


@dataclass(frozen=True)
class Withdrawn:
    url: str
    published_at: datetime.datetime
    changed_at: datetime.datetime
    why: str


@dataclass(frozen=True)
class Edition:
    url: str
    published_at: datetime.datetime
    changed_at: datetime.datetime
    publisher: Publisher
    headline: str
    claim: str
    speaker: str
    speaker_is_organisation: bool
    date: datetime.date | None
    appeared_at: str
    rating: str
    scale: list[str]  # worst first; empty if the rating has no place on it
    correction: str
    explanation: str  # its markers count the cited sources only
    sources: list[Passage]
    changes: list[Change]

    @property
    def title(self) -> str:
        return self.headline or f"{self.rating or 'Not rated'}: “{self.claim}”"

    @property
    def plain_explanation(self) -> str:
        return markers.plain(self.explanation)

    @property
    def paragraphs(self) -> list[list[tuple[str, str]]]:
        return [markers.pieces(line) for line in self.explanation.splitlines() if line.strip()]


def publisher_of(project: Project, request: HttpRequest | None = None) -> Publisher:
    """Links name FACTCHECK_URL or, on a desk that has none, the address at which it was reached."""
    outlet, configured = outlet_of(project), settings.PUBLIC_URL
    if configured.netloc != "localhost":
        site = f"{configured.scheme}://{configured.netloc}"
    else:
        site = f"{request.scheme}://{request.get_host()}" if request else LOCAL_ADDRESS
    return Publisher(outlet.name, outlet.website, site, project.slug)


def released(slug: str) -> QuerySet[Publication]:
    """Those that have a public page, if only to say that they were withdrawn. The last to change comes first."""
    publications = Publication.objects.filter(project__slug=slug, released_at__isnull=False).order_by("-released_at")
    return publications.prefetch_related(Prefetch("releases", Release.objects.select_related("draft")))


def published(slug: str) -> QuerySet[Publication]:
    return released(slug).filter(state=Publication.State.PUBLISHED)


def public(publication: Publication, publisher: Publisher) -> Edition | Withdrawn:
    releases = list(publication.releases.all())
    first, last = releases[0], releases[-1]
    if last.draft:
        return _edition(last.draft, releases, publication, publisher)
    return Withdrawn(publisher.address("public-page", publication.key), first.created_at, last.created_at, _why(last))


def live(publications: Sequence[Publication], publisher: Publisher) -> list[Edition]:
    return [edition for one in publications if isinstance(edition := public(one, publisher), Edition)]


def preview(draft: Draft, publisher: Publisher) -> Edition:
    """The latest draft as it went out, or as it would if it were published now."""
    publication = draft.publication
    releases = list(publication.releases.select_related("draft"))
    if publication.has_unpublished_draft:
        releases.append(Release(draft=draft, created_at=timezone.now()))
    return _edition(draft, releases, publication, publisher)


def _edition(draft: Draft, releases: Sequence[Release], publication: Publication, publisher: Publisher) -> Edition:
    cited = {number: source for number, source in enumerate(draft.sources, start=1) if source["cited"]}
    return Edition(
        url=publisher.address("public-page", publication.key),
        published_at=releases[0].created_at,
        changed_at=releases[-1].created_at,
        publisher=publisher,
        headline=draft.headline,
        claim=draft.claim,
        speaker=draft.speaker,
        speaker_is_organisation=draft.speaker_is_organisation,
        date=draft.date,
        appeared_at=draft.url,
        rating=draft.rating,
        scale=draft.scale if draft.rating in draft.scale else [],
        correction=draft.correction,
        explanation=markers.renumbered(draft.explanation, {old: new for new, old in enumerate(cited, start=1)}),
        sources=[passage_from_record({**source, "page": None, "line": None}) for source in cited.values()],
        changes=list(_changes(releases)),
    )


def _changes(releases: Sequence[Release]) -> Iterator[Change]:
    """A new rating is always told, whatever the author's note says."""
    rating = ""
    for release in releases:
        if (draft := release.draft) is None:
            yield Change(release.created_at, f"This fact-check was withdrawn. {_why(release)}".strip())
            continue
        if rating:
            rerated = f" The rating changed from “{rating}” to “{draft.rating}”." * (draft.rating != rating)
            yield Change(release.created_at, (draft.what_changed + rerated).strip())
        rating = draft.rating


def _why(withdrawal: Release) -> str:
    return withdrawal.why if withdrawal.is_why_public else ""
