"""A purged claim must not live on in the article that it came from."""

from collections.abc import Collection
from secrets import token_hex

from factcheck.articles.models import Article, Mark, WordFile
from factcheck.nlp.articles.standalone import plain

BLOT = "█"


def black_out(claims: Collection[int]) -> None:
    """In the transaction that erases them. The text keeps its length, so other marks stay where they are."""
    marks = Mark.objects.filter(claim__in=claims)
    for article in Article.objects.filter(pk__in=marks.values("article")).select_for_update().order_by("pk"):
        for mark in marks.filter(article=article):
            words = mark.span.of(article.text)
            article.text = article.text[: mark.start] + BLOT * len(words) + article.text[mark.end :]
            article.reading = [sentence for sentence in article.sentences if not sentence.span.overlaps(mark.span)]
            shorter, longer = sorted((plain(text).strip(".").casefold() for text in (words, article.title)), key=len)
            if shorter in longer:
                article.title = ""
        # A name from the purged words may have been put in place of a later "she".
        article.reading = [sentence._replace(wording="") for sentence in article.sentences]
        article.fingerprint = token_hex(16)
        article.save()
        WordFile.objects.filter(article=article).delete()
