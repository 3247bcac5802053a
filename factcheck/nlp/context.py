"""The evidence as the models read it: one string of titled sentences that remembers where each came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Self

from sentencex import get_sentence_boundaries

from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Place, Span

LONGEST_SENTENCE = 700  # characters; a table or an unpunctuated transcript is read in pieces of this size


def sentences(passages: Sequence[Passage]) -> list[Place]:
    """A question stays with the sentence after it: alone, it seems to assert what it only asks."""
    places: list[Place] = []
    for index, passage in enumerate(passages):
        position, asked = 0, None
        for boundary in get_sentence_boundaries("en", passage.text):
            for piece in wrap(boundary["text"].strip(), LONGEST_SENTENCE, expand_tabs=False, replace_whitespace=False):
                start = passage.text.index(piece, position)
                position = start + len(piece)
                if asked is not None and position - asked <= LONGEST_SENTENCE:
                    start = places.pop().span.start
                places.append(Place(index, Span(start, position)))
                asked = start if piece.endswith("?") else None
    return places


@dataclass(frozen=True)
class Context:
    text: str
    starts: dict[Place, int]  # each sentence, and where it begins in `text`

    @classmethod
    def of(cls, passages: Sequence[Passage], places: Iterable[Place]) -> Self:
        """A title goes before its sentences, which often say only "he" or "the film"."""
        text, title, starts = "", "", {}
        for place in sorted(places):
            passage = passages[place.passage]
            text += " " * bool(text) + f"{passage.title}: " * (passage.title not in ("", title))
            starts[place], title = len(text), passage.title
            text += place.span.of(passage.text)
        return cls(text, starts)

    @classmethod
    def whole(cls, passages: Sequence[Passage]) -> Self:
        return cls.of(passages, sentences(passages))

    def locate(self, span: Span) -> Place | None:
        """Where a span of `text` stands in the passages, as far as the first sentence that it touches."""
        for (passage, sentence), start in self.starts.items():
            shift = sentence.start - start
            if span.overlaps(Span(start, sentence.end - shift)):
                return Place(
                    passage, Span(max(span.start + shift, sentence.start), min(span.end + shift, sentence.end))
                )
        return None
