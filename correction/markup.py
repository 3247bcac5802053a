"""Cut texts into the pieces that a page styles. Pieces stay plain text, so templates escape them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from factcheck.claims.models import Claim
from factcheck.nlp.edits import Edit, differences
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Place, Result, Span
from factcheck.nlp.words import content_stems


class Change(NamedTuple):
    kept: str
    removed: str = ""
    added: str = ""


class Piece(NamedTuple):
    text: str
    deciding: bool
    answer: bool


def is_in_doubt(claim: Claim) -> bool:
    """The check only leans one way, and nobody has decided yet."""
    return claim.state == Claim.State.TO_REVIEW and claim.is_unsure


def tracked_changes(before: str, after: str) -> list[Change]:
    return as_changes(before, differences(before, after))


def as_changes(before: str, edits: list[Edit]) -> list[Change]:
    changes, position = [], 0
    for span, text in edits:
        changes.append(Change(before[position : span.start], span.of(before), text))
        position = span.end
    return [*changes, Change(before[position:])]


def highlighted(result: Result) -> list[tuple[Passage, list[Piece]]]:
    answers = _answers(result)
    return [
        (passage, list(_pieces(passage.text, _spans_in(index, result.deciding), _spans_in(index, answers))))
        for index, passage in enumerate(result.evidence)
    ]


def _answers(result: Result) -> tuple[Place, ...]:
    """The answer behind the explanation; else the correction's new words; else whatever answers there are."""
    places = [pair.place for pair in result.pairs if pair.place and pair.explains]
    if not places and result.correction:
        new_words = [
            edit.text.strip() for edit in differences(result.claim, result.correction) if content_stems(edit.text)
        ]
        places = [
            Place(index, Span(*match.span()))
            for words in new_words
            for index, sentence in result.deciding
            if (match := re.compile(rf"\b{re.escape(words)}\b", re.I).search(result.evidence[index].text, *sentence))
        ]
    return tuple(places or (pair.place for pair in result.pairs if pair.place))


def _spans_in(passage: int, places: tuple[Place, ...]) -> list[Span]:
    return [place.span for place in places if place.passage == passage]


def _pieces(text: str, deciding: list[Span], answers: list[Span]) -> Iterator[Piece]:
    cuts = sorted({0, len(text), *(offset for span in deciding + answers for offset in span)})
    for piece in map(Span._make, pairwise(cuts)):
        yield Piece(piece.of(text), any(map(piece.overlaps, deciding)), any(map(piece.overlaps, answers)))
