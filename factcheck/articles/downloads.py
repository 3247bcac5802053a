"""An article with the corrections that people have accepted or written. Proposals stay out."""

from typing import NamedTuple

from django.utils.text import slugify

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.database import snapshot
from factcheck.articles import marks
from factcheck.articles.models import Article, WordFile
from factcheck.formats.word import with_tracked_changes
from factcheck.nlp.edits import apply_edits

TEXT_TYPE = "text/plain; charset=utf-8"
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


class Download(NamedTuple):
    name: str
    content_type: str
    content: bytes


def corrected(article: Article, seat: Seat, *, as_word: bool) -> Download:
    audit.record("downloaded an article", by=seat.user, project=seat.project, detail=f"#{article.pk}")
    with snapshot():
        edits = marks.decided_edits(marks.of_article(article))
        original = WordFile.objects.filter(article=article).first() if as_word else None
    stem = slugify(article.name, allow_unicode=True)[:60].strip("-") or "article"
    if not as_word:
        return Download(f"{stem}-corrected.txt", TEXT_TYPE, apply_edits(article.text, edits).encode())
    content = with_tracked_changes(article.text, edits, str(seat.user), bytes(original.content) if original else None)
    return Download(f"{stem}-tracked.docx", WORD_TYPE, content)
