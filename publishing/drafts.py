"""Writing a fact-check. Each save is a new draft, and none of them is public."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.text import Truncator

from correction.models import Citation
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Project
from factcheck.claims.models import Claim
from publishing import content
from publishing.content import Content
from publishing.models import Draft, Publication
from publishing.outlets import outlet_of

MOST_OFFERED = 20  # passages of the evidence, which leaves room for the author's own sources


def latest_drafts(project: Project) -> QuerySet[Draft]:
    """By a subquery, so that a list is read in the drafts' own order and not sorted."""
    is_latest = Exists(project.publications.filter(pk=OuterRef("publication"), version=OuterRef("version")))
    return Draft.objects.filter(is_latest).select_related("author", "publication__claim", "publication__project")


def latest(claim: Claim) -> Draft | None:
    return latest_drafts(claim.project).filter(publication=claim.pk).first()


@contextmanager
def locked(claim: Claim) -> Iterator[Draft | None]:
    """A transaction in which neither the claim's review nor its fact-check can change. It gives the latest draft."""
    with transaction.atomic():
        if not Claim.objects.select_for_update(no_key=True).filter(pk=claim.pk).values("pk"):
            raise Conflict("This claim is no longer on the desk.")
        claim.refresh_from_db()
        yield latest(claim)


def citations(claim: Claim) -> QuerySet[Citation]:
    """Of the latest check, best first."""
    return Citation.objects.filter(run__job=claim.job_id).select_related("passage").order_by("rank")


def starting_point(claim: Claim, draft: Draft | None) -> Content:
    """The latest draft, or what the desk knows. Evidence that it lacks is added as sources, none of them cited."""
    if draft is None:
        start = content.checked({"speaker": claim.speaker, "date": claim.date, "url": claim.url})
    else:
        start = {name: getattr(draft, name) for name in content.FIELDS}
        if not draft.publication.has_unpublished_draft:
            start["what_changed"] = ""
    known = {source["evidence"] for source in start["sources"]}
    new = [_as_source(citation) for citation in citations(claim)[:MOST_OFFERED] if citation.passage_id not in known]
    return {**start, "sources": [*start["sources"], *new][: content.MOST_SOURCES]}


def ratings_for(project: Project, draft: Draft | None) -> list[str]:
    """A fact-check may keep a rating that the project has stopped using."""
    kept = [draft.rating] if draft and draft.rating else []
    return list(dict.fromkeys([*outlet_of(project).ratings, *kept]))


def save(claim: Claim, given: Mapping[str, Any], *, version: int, seat: Seat) -> Draft:
    """`version` is the draft that the author started from, or 0. Saving the same text again changes nothing."""
    written, outlet = content.checked(given), outlet_of(seat.project)
    with locked(claim) as last:
        is_reviewed = claim.state == Claim.State.REVIEWED
        fields = {
            **written,
            "claim": claim.text,
            "verdict": claim.verdict if is_reviewed else "",
            "correction": claim.correction if is_reviewed else "",
        }
        if last and _repeats(fields, last):
            return last
        if version != (last.version if last else 0):
            raise stale(last, "your text was not saved")
        if written["rating"] not in ("", *(ratings := ratings_for(seat.project, last))):
            raise Refusal(f"The rating must be one of: {', '.join(ratings)}.")
        is_retired = written["rating"] not in ("", *outlet.ratings)
        publication = last.publication if last else Publication(claim=claim, project=seat.project)
        publication.version += 1
        publication.save()
        draft = publication.drafts.create(
            version=publication.version,
            author=seat.user,
            scale=last.scale if last and is_retired else outlet.scale,
            **fields,
        )
        audit.record("saved a fact-check", by=seat.user, project=seat.project, claim=claim.pk, detail=str(draft))
        return draft


def stale(last: Draft | None, outcome: str) -> Conflict:
    since = f"{last.author} has saved {last} since you opened this" if last else "There is no such draft"
    return Conflict(f"{since}, so {outcome}.")


def _repeats(fields: Content, last: Draft) -> bool:
    differing = {name for name, value in fields.items() if getattr(last, name) != value}
    if not fields["what_changed"] and not last.publication.has_unpublished_draft:
        differing.discard("what_changed")  # that note has gone out, and was not offered again
    return not differing and not last.predates_withdrawal


def _as_source(citation: Citation) -> dict[str, Any]:
    """It quotes the sentences that decided the verdict, not the whole document."""
    passage = citation.passage
    spans = sorted(span for _, *span in citation.deciding)
    quotation = " … ".join(passage.text[start:end] for start, end in spans) or passage.text
    return {
        "title": passage.title,
        "publisher": passage.publisher,
        "date": passage.date.isoformat() if passage.date else None,
        "url": passage.url,
        "text": Truncator(quotation).chars(content.LONGEST_QUOTATION)[: content.LONGEST_QUOTATION],
        "cited": False,
        "evidence": passage.pk,
    }
