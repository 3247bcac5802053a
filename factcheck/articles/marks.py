"""The claims in an article, and what their corrections do to its text."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.articles.models import Article, Mark
from factcheck.claims.changes import checked_text
from factcheck.claims.models import Claim
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.articles.mapping import carry_back, narrowed, shifted
from factcheck.nlp.articles.standalone import plain
from factcheck.nlp.edits import Edit
from factcheck.nlp.results import Span

SUBMIT = "submit_mark"


class Selection(NamedTuple):
    span: Span
    wording: str
    speaker: str


def of_article(article: Article) -> list[Mark]:
    """In the order of the text."""
    return list(article.marks.select_related("job", "claim__job").defer("claim__evidence").order_by("start"))


def edits(mark: Mark) -> list[Edit]:
    """What the claim's correction, proposed or decided, would change in the article."""
    if not mark.claim or not mark.claim.correction:
        return []
    return shifted(carry_back(mark.passage, mark.claim.text, mark.claim.correction), mark.start)


def decided_edits(marks: Sequence[Mark]) -> list[Edit]:
    return [edit for mark in marks if mark.status == Claim.State.REVIEWED for edit in edits(mark)]


def place(marks: Sequence[Mark], article: Article, priority: Priority) -> None:
    jobs = queueing.enqueue(
        kind=SUBMIT, queue=Queue.SEARCH, project=article.project, priority=priority, count=len(marks)
    )
    for mark, job in zip(marks, jobs, strict=True):
        mark.article, mark.job = article, job
    Mark.objects.bulk_create(marks)


def selection(article: Article, start: int, end: int) -> Selection:
    """What a person selected, as whole words, with the wording that it would be checked in."""
    text = article.text
    if not 0 <= start < end <= len(text) or not any(map(str.isalnum, text[start:end])):
        raise Refusal("Select some words of the article.")
    while text[start].isspace():
        start += 1
    while text[end - 1].isspace():
        end -= 1
    while start > 0 and text[start - 1 : start + 1].isalnum():
        start -= 1
    while end < len(text) and text[end - 1 : end + 1].isalnum():
        end += 1
    if end - start > MAX_CLAIM_CHARS:
        raise Refusal(f"A claim can have {MAX_CLAIM_CHARS:,} characters. Select less.")
    span = Span(start, end)
    for sentence in article.sentences:
        if sentence.start <= start and end <= sentence.end and sentence.wording:
            part = Span(start - sentence.start, end - sentence.start)
            return Selection(span, plain(narrowed(sentence.span.of(text), sentence.wording, part)), sentence.speaker)
    return Selection(span, plain(span.of(text)), "")


@transaction.atomic
def add(article: Article, *, start: int, end: int, wording: str = "", seat: Seat) -> Mark:
    """A claim that the reading missed. Sending the same one again adds nothing."""
    article = Article.objects.select_for_update(no_key=True).get(pk=article.pk)
    if article.job.state != Job.State.DONE:
        raise Conflict("The article has not been read yet.")
    span, suggested, speaker = selection(article, start, end)
    wording = checked_text(wording, "the claim", MAX_CLAIM_CHARS) or suggested
    if not wording:
        raise Refusal("The claim is empty.")
    if earlier := article.marks.filter(start__lt=span.end, end__gt=span.start).first():
        if (earlier.span, earlier.wording) == (span, wording):
            return earlier
        raise Conflict("Some of these words already belong to a claim. Select others, or revise that claim.")
    mark = Mark(start=span.start, end=span.end, wording=wording, speaker=speaker, added_by=seat.user)
    place([mark], article, Priority.PERSON)
    audit.record("marked a claim", by=seat.user, project=seat.project, detail=f"article #{article.pk}")
    return mark


def jobs(article: Article) -> list[int]:
    """Its reading, and all that its claims wait for."""
    pairs = article.marks.values_list("job", "claim__job")
    return [article.job_id, *(job for pair in pairs for job in pair if job)]


@transaction.atomic
def retry(article: Article, seat: Seat) -> None:
    """Whatever failed or was cancelled."""
    if count := queueing.retry(Job.objects.filter(pk__in=jobs(article))):
        audit.record("retried jobs", by=seat.user, project=seat.project, detail=f"{count}, of article #{article.pk}")
