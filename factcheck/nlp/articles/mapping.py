"""Carry a correction of a stand-alone claim back to the sentence that the claim was made from."""

import re
from typing import NamedTuple

from factcheck.nlp.edits import Edit, apply_edits, differences
from factcheck.nlp.results import Span

WORD = re.compile(r"\S+")


class Rewording(NamedTuple):
    """A stretch where the claim and the sentence differ."""

    claim: Span
    sentence: Span


def carry_back(sentence: str, claim: str, correction: str) -> list[Edit]:
    """The edits to the sentence, in order. "She" stays "She" unless the correction changes the name itself."""
    rewordings = _rewordings(sentence, claim)
    groups: list[tuple[Span, list[Edit]]] = []
    for edit in (part for whole in differences(claim, correction) for part in _word_by_word(whole, claim)):
        reach = edit.span
        for rewording in rewordings:
            if rewording.claim.overlaps(edit.span):
                reach = Span(min(reach.start, rewording.claim.start), max(reach.end, rewording.claim.end))
        if groups and reach.start < groups[-1][0].end:
            groups[-1] = Span(groups[-1][0].start, reach.end), [*groups[-1][1], edit]
        else:
            groups.append((reach, [edit]))

    edits: list[Edit] = []
    for reach, members in groups:
        text = apply_edits(reach.of(claim), shifted(members, -reach.start))
        # What the claim left out, such as Markdown's marks, is no part of the correction.
        text += "".join(
            r.sentence.of(sentence) for r in rewordings if reach.start < r.claim.start == r.claim.end < reach.end
        )
        start = _in_sentence(reach.start, rewordings, past_omissions=reach.start < reach.end)
        end = _in_sentence(reach.end, rewordings, past_omissions=False)
        edits.append(Edit(Span(start, end), text))
    return edits


def shifted(edits: list[Edit], by: int) -> list[Edit]:
    return [Edit(Span(span.start + by, span.end + by), text) for span, text in edits]


def narrowed(sentence: str, claim: str, part: Span) -> str:
    """Part of a sentence, with whatever was done to that part to make the sentence stand alone."""
    inside = [
        edit for edit in differences(sentence, claim) if part.start <= edit.span.start <= edit.span.end <= part.end
    ]
    return apply_edits(part.of(sentence), shifted(inside, -part.start))


def _word_by_word(edit: Edit, claim: str) -> list[Edit]:
    """Where each word has its replacement, the line breaks and marks between the words can stay."""
    old, new = edit.span.of(claim), edit.text
    if not WORD.search(old) or WORD.split(old) != WORD.split(new):
        return [edit]
    words = zip(WORD.finditer(old), WORD.findall(new), strict=True)
    return shifted([Edit(Span(*word.span()), text) for word, text in words if word[0] != text], edit.span.start)


def _rewordings(sentence: str, claim: str) -> list[Rewording]:
    found, shift = [], 0
    for span, text in differences(sentence, claim):
        for old, new in _with_marks_apart(span, span.of(sentence), text):
            found.append(Rewording(Span(old.start + shift, old.start + shift + len(new)), old))
            shift += len(new) - (old.end - old.start)
    return found


def _with_marks_apart(span: Span, old: str, new: str) -> list[Edit]:
    """Where "**She**" became a name, the asterisks were left out and only the word was replaced."""
    parts = re.fullmatch(r"([*_`]*)(.*?)([*_`]*)", old, re.DOTALL)
    assert parts
    pieces = zip(map(parts.span, (1, 2, 3)), ("", new, ""), strict=True)
    return shifted([Edit(Span(*piece), text) for piece, text in pieces if text or piece[0] < piece[1]], span.start)


def _in_sentence(position: int, rewordings: list[Rewording], *, past_omissions: bool) -> int:
    shift = 0
    for claim, sentence in rewordings:
        if claim.end < position or (claim.end == position and (claim.start < position or past_omissions)):
            shift = sentence.end - claim.end
    return position + shift
