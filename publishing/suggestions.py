"""Asking the machine for an explanation, and reading its answer."""

from typing import NamedTuple

from correction import reviews
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.claims.changes import checked_text
from factcheck.claims.models import Claim
from factcheck.formats.limits import MAX_EVIDENCE_CHARS
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from publishing import drafts, markers
from publishing.models import Suggestion

EXPLAIN = "explain"
Basis = Suggestion.Basis
NOTHING_TO_READ: dict[str, str] = {
    Basis.RULING: "Paste the text to shorten.",
    Basis.NOTES: "This claim has no comments, and its review has no note.",
    Basis.EVIDENCE: "This claim has no checked evidence.",
}


class Line(NamedTuple):
    text: str  # with a marker for each source of the draft that it comes from
    sources: list[int]  # indexes into the reading's sentences


class Reading(NamedTuple):
    lines: list[Line]
    sentences: list[str]  # those that the lines were made from

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)


def latest(claim: Claim) -> Suggestion | None:
    return claim.suggestions.select_related("job").order_by("id").last()


def last_ruling(claim: Claim) -> str:
    pasted = claim.suggestions.filter(basis=Basis.RULING).order_by("id").last()
    return pasted.texts[0][0] if pasted else ""


def request(claim: Claim, *, basis: str, ruling: str = "", seat: Seat) -> Suggestion:
    """It replaces any that is still waiting. Asking for the same one meanwhile is a double click."""
    ruling = checked_text(ruling, "the pasted text", MAX_EVIDENCE_CHARS)
    with drafts.locked(claim):
        texts = [(text, passage) for text, passage in _texts(claim, basis, ruling) if text]
        if not texts:
            raise Refusal(NOTHING_TO_READ[basis])
        if sum(len(text) for text, _ in texts) > MAX_EVIDENCE_CHARS:
            raise Refusal(f"That is over {MAX_EVIDENCE_CHARS:,} characters. Paste the part that matters.")
        if (
            (last := latest(claim))
            and last.job.is_open
            and last.basis == basis
            and list(map(tuple, last.texts)) == texts
        ):
            return last
        (job,) = queueing.enqueue(kind=EXPLAIN, queue=Queue.GPU, project=seat.project, priority=Priority.PERSON)
        audit.record("asked for an explanation", by=seat.user, project=seat.project, claim=claim.pk, detail=basis)
        suggestion = claim.suggestions.create(job=job, basis=basis, texts=texts)
    # With the claim unlocked: a purge locks its jobs first.
    queueing.cancel(Job.objects.filter(suggestion__claim=claim, pk__lt=job.pk))
    return suggestion


def reading(suggestion: Suggestion) -> Reading:
    sources = drafts.starting_point(suggestion.claim, drafts.latest(suggestion.claim))["sources"]
    numbers = {source["evidence"]: number for number, source in enumerate(sources, start=1) if source["evidence"]}
    places = sorted({tuple(place) for line in suggestion.lines for place in line["sources"]})
    lines = []
    for line in suggestion.lines:
        passages = {suggestion.texts[index][1] for index, *_ in line["sources"]}
        cited = sorted(numbers[passage] for passage in passages if passage in numbers)
        # A footnote of the ruling's own would be taken for one of ours.
        text = markers.citing(markers.plain(line["text"]), cited)
        lines.append(Line(text, [places.index(tuple(place)) for place in line["sources"]]))
    return Reading(lines, [" ".join(suggestion.texts[index][0][start:end].split()) for index, start, end in places])


def _texts(claim: Claim, basis: str, ruling: str) -> list[tuple[str, int | None]]:
    if basis == Basis.EVIDENCE:
        return [(citation.passage.text, citation.passage_id) for citation in drafts.citations(claim)]
    if basis == Basis.NOTES:
        comments = claim.comments.order_by("id").values_list("text", flat=True)
        notes = reviews.standing().filter(claim=claim).values_list("note", flat=True)
        return [(text, None) for text in (*comments, *notes)]
    return [(ruling, None)]
