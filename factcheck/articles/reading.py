"""The jobs that find an article's claims and submit them. Only a worker calls into them."""

from collections.abc import Sequence
from functools import cache, partial
from secrets import token_hex

from factcheck.articles import marks
from factcheck.articles.intake import READ
from factcheck.articles.models import Article, Mark, Sentence, SourceDocument
from factcheck.claims.intake import add_claims
from factcheck.claims.models import Origin
from factcheck.formats.claims import ClaimRow
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.formats.passages import passage_from_record
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.jobs.models import Priority
from factcheck.nlp.articles.citing import SourceSentences
from factcheck.nlp.articles.reading import read
from factcheck.nlp.inputs import Passage


def read_articles(job_ids: Sequence[int]) -> dict[int, Outcome]:
    outcomes: dict[int, Outcome] = {}
    for article in Article.objects.filter(job__in=job_ids):
        with working_pipeline() as pipeline:
            readings = read(article.text, pipeline.models)
        # In the article's own documents, "she" is likely to be the same person. In a corpus it is anyone.
        has_sources = article.sources.exists()
        sentences, found = [], []
        for ((span, speaker), _, score, is_check_worthy), (wording, pronoun) in readings:
            unclear = pronoun if is_check_worthy and not has_sources else ""
            sentences.append(Sentence(*span, round(score, 3), wording, speaker, unclear))
            if is_check_worthy and not unclear:
                found.append(Mark(start=span.start, end=span.end, wording=wording[:MAX_CLAIM_CHARS], speaker=speaker))
        outcomes[article.job_id] = partial(_store_reading, article, sentences, found)
    return outcomes


def submit_marks(job_ids: Sequence[int]) -> dict[int, Outcome]:
    sources_of = cache(_source_sentences)
    outcomes: dict[int, Outcome] = {}
    waiting = Mark.objects.filter(job__in=job_ids).select_related("job", "article__project", "article__created_by")
    for mark in waiting.defer("article__text", "article__reading"):
        sources, evidence = sources_of(mark.article_id), tuple[Passage, ...]()
        if sources:
            with working_pipeline() as pipeline:
                evidence = sources.cite(mark.wording, pipeline.models)
        outcomes[mark.job_id] = partial(_submit, mark, evidence, Origin.OWN if sources else Origin.GIVEN)
    return outcomes


def _store_reading(article: Article, sentences: list[Sentence], found: list[Mark]) -> None:
    Article.objects.filter(pk=article.pk).update(reading=sentences)
    marks.place(found, article, Priority.PROGRAM)  # a claim that someone pastes should not wait for a whole article


def _source_sentences(article_id: int) -> SourceSentences | None:
    documents = SourceDocument.objects.filter(article=article_id).order_by("id").values_list("passages", flat=True)
    sentences = [passage_from_record(record) for records in documents for record in records]
    return SourceSentences(sentences) if sentences else None


def _submit(mark: Mark, evidence: tuple[Passage, ...], origin: Origin) -> None:
    article = mark.article
    row = ClaimRow(
        line=0,
        id=f"article-{article.pk}-{token_hex(4)}",  # its own, so that no other article shares its review or its purge
        claim=mark.wording,
        evidence=evidence,
        speaker=mark.speaker,
        date=article.date,
        url=article.url,
    )
    by, priority = mark.added_by or article.created_by, Priority(mark.job.priority)
    (arrival,) = add_claims([row], project=article.project, by=by, priority=priority, origin=origin)
    Mark.objects.filter(pk=mark.pk).update(claim=arrival.number)


def warm_up() -> None:
    with working_pipeline() as pipeline:
        read("The bridge opened in 1931.", pipeline.models)


READ_ARTICLE = Kind(READ, Queue.GPU, read_articles, warm_up, largest_batch=1)
SUBMIT_MARK = Kind(marks.SUBMIT, Queue.SEARCH, submit_marks)
