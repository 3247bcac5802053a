"""Putting an article on the desk. All that can be wrong with it is found now, while its sender is there to mend it."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import blake2b
from io import BytesIO
from typing import Any, BinaryIO, NamedTuple

from django.conf import settings
from django.db import transaction

from factcheck.accounts import audit, projects
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.articles.models import Article, SourceDocument, WordFile
from factcheck.claims.changes import checked_text
from factcheck.evidence.models import Sources
from factcheck.evidence.web import links
from factcheck.formats.documents import Document, read_documents
from factcheck.formats.drafts import read_draft
from factcheck.formats.fields import parse_url
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import MAX_NAME_CHARS, check_size
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import BadFile, BadRow, Problem, quote
from factcheck.formats.workbook import ZIP_SIGNATURE
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Priority

READ = "read_article"
MAX_ARTICLE_CHARS = 100_000
MAX_SOURCES = 10
MAX_SOURCE_CHARS = 1_000_000  # all of them together


@dataclass(frozen=True)
class Submission:
    """One of `text`, `file` and `link`, with any source documents. Files are as Django receives them."""

    text: str = ""
    file: Any = None
    link: str = ""
    title: str = ""
    date: datetime.date | None = None
    source_texts: Sequence[str] = ()
    source_files: Sequence[Any] = ()
    source_links: Sequence[str] = ()


class Given(NamedTuple):
    name: str
    file: BinaryIO
    url: str = ""


def allows_links(project: Project) -> bool:
    return Sources.objects.filter(project=project, allow_links=True).exists()


def submit(submission: Submission, seat: Seat) -> tuple[Article, bool]:
    """The article, and whether it is new."""
    _check_request(submission, seat.project)
    article, word_file = _draft(submission)
    sources = _sources(submission)
    word_digest = word_file and blake2b(word_file).hexdigest()
    article.fingerprint = fingerprint(
        [article.title, article.text, article.url, article.date, word_digest, [source.passages for source in sources]]
    )
    with transaction.atomic():
        projects.lock(seat.project)  # a double click is one article
        if earlier := seat.project.articles.filter(fingerprint=article.fingerprint).first():
            return earlier, False
        (article.job,) = queueing.enqueue(kind=READ, queue=Queue.GPU, project=seat.project, priority=Priority.PERSON)
        article.project, article.created_by = seat.project, seat.user
        article.save()
        article.sources.set(sources, bulk=False)
        if word_file:
            WordFile.objects.create(article=article, content=word_file)
        audit.record("added an article", by=seat.user, project=seat.project, detail=f"#{article.pk}")
    return article, True


def check_length(text: str) -> None:
    if len(text) > MAX_ARTICLE_CHARS:
        raise Refusal(f"The text is longer than the limit of {MAX_ARTICLE_CHARS:,} characters. Check it in parts.")


def _check_request(submission: Submission, project: Project) -> None:
    if sum(map(bool, [submission.text.strip(), submission.file, submission.link])) != 1:
        raise Refusal("Give the article in exactly one way: as text, as a file or as a link.")
    if len([*submission.source_texts, *submission.source_files, *submission.source_links]) > MAX_SOURCES:
        raise Refusal(f"An article can have {MAX_SOURCES} source documents. For more, zip them, or make a corpus.")
    if (submission.link or submission.source_links) and not allows_links(project):
        raise Refusal("Links are switched off for this project. An admin can allow them on the Sources page.")
    with _naming("The upload"):
        size = sum(file.size for file in [submission.file, *submission.source_files] if file)
        check_size(size, settings.MAX_UPLOAD_BYTES, "it", "send fewer files, or smaller ones")


def _draft(submission: Submission) -> tuple[Article, bytes | None]:
    article = Article(title=submission.title, text=submission.text, date=submission.date)
    word_file = None
    if submission.file or submission.link:
        given = _fetched(submission.link) if submission.link else Given(submission.file.name, submission.file.file)
        with _naming(quote(given.url or given.name)):
            draft = read_draft(given.file, given.name)
        article.title, article.text, article.url = article.title or draft.title[:MAX_NAME_CHARS], draft.text, given.url
        article.date = article.date or draft.date
        given.file.seek(0)
        word_file = content if (content := given.file.read()).startswith(ZIP_SIGNATURE) else None
    check_length(article.text)
    article.title = checked_text(article.title, "the title", MAX_NAME_CHARS)
    if not checked_text(article.text, "the text", MAX_ARTICLE_CHARS):
        raise Refusal("The article holds no text.")
    return article, word_file


def _sources(submission: Submission) -> list[SourceDocument]:
    sources, size = [], 0
    for given, documents in _source_documents(submission):
        passages = []
        with _naming(f"The source {quote(given.url or given.name)}"):
            for document in documents:
                if isinstance(document, Problem):
                    raise BadFile(document)
                size += sum(map(len, document.paragraphs)) + sum(len(text) for _, text in document.lines)
                if size > MAX_SOURCE_CHARS:
                    raise BadFile(f"it takes the sources past {MAX_SOURCE_CHARS:,} characters: make a corpus of it")
                passages += replace(document, url=given.url or document.url).passages("sentence", "en")
            if not passages:
                raise BadFile("it holds no text")
        name = given.name.encode(errors="replace").decode()[:MAX_NAME_CHARS]
        sources.append(SourceDocument(name=name, url=given.url, passages=list(map(passage_record, passages))))
    return sources


def _source_documents(submission: Submission) -> Iterator[tuple[Given, Iterator[Document | Problem]]]:
    for number, text in enumerate(submission.source_texts, start=1):
        name = f"Pasted source {number}" if len(submission.source_texts) > 1 else "Pasted source"
        given = Given(name, BytesIO(checked_text(text, "the pasted source", MAX_SOURCE_CHARS).encode()))
        # A made-up title would be read as part of the evidence.
        yield given, (_untitled(item, name) for item in read_documents(given.file, f"{name}.txt"))
    for file in submission.source_files:
        yield Given(file.name, file.file), read_documents(file.file, file.name)
    for given in map(_fetched, submission.source_links):
        yield given, read_documents(given.file, given.name)


def _untitled(item: Document | Problem, name: str) -> Document | Problem:
    return replace(item, id=name, title="") if isinstance(item, Document) and item.title == name else item


def _fetched(link: str) -> Given:
    with _naming("The link"):
        fetched = links.fetch(parse_url(link, "it"))
    return Given(fetched.name, BytesIO(fetched.content), fetched.url)


@contextmanager
def _naming(what: str) -> Iterator[None]:
    try:
        yield
    except (BadFile, BadRow) as error:
        raise Refusal(f"{what} cannot be used: {error}.") from error
