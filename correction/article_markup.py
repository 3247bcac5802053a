"""An article as the stretches that its page styles. They stay plain text, so templates escape them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from correction.markup import Change, as_changes, is_in_doubt
from factcheck.articles import marks
from factcheck.articles.models import Article, Mark, Sentence
from factcheck.claims.models import Claim
from factcheck.nlp.articles.mapping import shifted
from factcheck.nlp.results import Label, Span

# In the order of the page's tally.
STANDINGS = {
    "disputed": "to decide",
    "unsure": "unsure",
    "corrected": "corrected",
    "wrong": "wrong, left as written",
    "backed": "backed",
    "open": "not settled",
    "checking": "being checked",
    "stopped": "not checked",
}
TO_DECIDE = ("disputed", "unsure")
RUN = re.compile(r"\r\n?|[^\r]+")


class Run(NamedTuple):
    """Unmarked text, with its offset. HTML reads CRLF as one character, so no run goes past one."""

    at: int
    text: str


class Stretch(NamedTuple):
    """A claim, a sentence that is not one, or what lies between."""

    runs: Sequence[Run] = ()
    sentence: Sentence | None = None
    mark: Mark | None = None
    standing: str = ""
    changes: Sequence[Change] = ()

    @property
    def standing_in_words(self) -> str:
        return STANDINGS[self.standing]


def standing(mark: Mark) -> str:
    claim = mark.claim
    if claim is None or claim.state == Claim.State.UNCHECKED:
        return "checking" if mark.status == "checking" else "stopped"
    if is_in_doubt(claim):
        return "unsure"
    is_decided = claim.state == Claim.State.REVIEWED
    if is_decided and claim.correction:
        return "corrected"
    if claim.verdict == Label.REFUTES:
        return "wrong" if is_decided else "disputed"
    return "backed" if claim.verdict == Label.SUPPORTS else "open"


def stretches(article: Article, placed: Sequence[Mark]) -> Iterator[Stretch]:
    position, sentences = 0, article.sentences
    for mark in placed:
        yield from _unmarked(article.text, Span(position, mark.start), sentences)
        changes = as_changes(mark.passage, shifted(marks.edits(mark), -mark.start))
        yield Stretch(mark=mark, standing=standing(mark), changes=changes)
        position = mark.end
    yield from _unmarked(article.text, Span(position, len(article.text)), sentences)


def _unmarked(text: str, gap: Span, sentences: Sequence[Sentence]) -> Iterator[Stretch]:
    def runs(start: int, end: int) -> list[Run]:
        return [Run(match.start(), match[0]) for match in RUN.finditer(text, start, end)]

    position = gap.start
    first = bisect_right(sentences, gap.start, key=attrgetter("end"))
    for sentence in sentences[first : bisect_left(sentences, gap.end, key=attrgetter("start"))]:
        start, end = max(sentence.start, gap.start), min(sentence.end, gap.end)
        if any(map(str.isalnum, text[start:end])):
            yield Stretch(runs(position, start))
            is_whole = (start, end) == sentence.span
            yield Stretch(
                runs(start, end), sentence._replace(start=start, end=end, unclear=sentence.unclear * is_whole)
            )
            position = end
    yield Stretch(runs(position, gap.end))
