"""One document of a corpus, and how it is cut into passages."""

import datetime
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from sentencex import segment

from factcheck.nlp.context import LONGEST_SENTENCE
from factcheck.nlp.inputs import Passage

Unit = Literal["sentence", "paragraph"]
Line = tuple[int, str]

LONGEST_PARAGRAPH = 1_500  # characters: about what a ranker reads at once
# Of an endless sentence, cut at a space where there is one. textwrap takes quadratic time over a long word.
PIECE = re.compile(rf"\S(?:.{{0,{LONGEST_SENTENCE - 1}}}(?!\S)|\S{{{LONGEST_SENTENCE - 1}}})")


@dataclass(frozen=True, slots=True)
class Document:
    """Its text is either `paragraphs`, or `lines`: sentences that the source has numbered itself. All is NFC."""

    id: str
    title: str = ""
    url: str | None = None
    publisher: str | None = None
    date: datetime.date | None = None
    paragraphs: tuple[str, ...] = ()
    lines: tuple[Line, ...] = ()

    def passages(self, unit: Unit, language: str) -> list[Passage]:
        """A paragraph of numbered lines has the number of its first. Other passages count from 0."""
        pieces: Iterable[Line]
        if self.lines:
            pieces = self.lines if unit == "sentence" else _joined(self.lines)
        else:
            cut = _sentences if unit == "sentence" else _parts
            pieces = enumerate(piece for paragraph in self.paragraphs for piece in cut(paragraph, language))
        return [Passage(text, self.title, self.id, line, self.url, self.publisher, self.date) for line, text in pieces]


def _sentences(paragraph: str, language: str) -> Iterator[str]:
    for sentence in segment(language, paragraph):
        if len(sentence) > LONGEST_SENTENCE:
            yield from (piece.strip() for piece in PIECE.findall(sentence))
        elif sentence := sentence.strip():
            yield sentence


def _parts(paragraph: str, language: str) -> Iterable[str]:
    if len(paragraph) <= LONGEST_PARAGRAPH:
        return (paragraph,)
    return (text for _, text in _joined(enumerate(_sentences(paragraph, language))))


def _joined(lines: Iterable[Line]) -> Iterator[Line]:
    """Sentences as paragraphs. A gap in the numbers ends one: that is how FEVER marks them."""
    first, last, text = 0, 0, ""
    for number, sentence in lines:
        if text and (number != last + 1 or len(text) + len(sentence) >= LONGEST_PARAGRAPH):
            yield first, text
            text = ""
        first, last, text = (first, number, f"{text} {sentence}") if text else (number, number, sentence)
    if text:
        yield first, text
