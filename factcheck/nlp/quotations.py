"""What stands in quotation marks. Those are somebody's words, so no edit touches them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from factcheck.nlp.results import Span

MARK = re.compile(r"""(?P<opens>“|(?<![^\s(\[—–-])"(?=\S))|[”"]""")
# A sentence may have been cut from the middle of a quotation, and so lack one of its marks.
QUOTATION = re.compile(r"""“[^“”]+”?|^[^“”]+”|"[^"]+"|(?<!\S)"[^"]+$|«[^«»]+»|(?<!\w)[‘']\w.*?\S[’'](?!\w)""")


def quotations(sentence: str) -> list[Span]:
    return [Span(*match.span()) for match in QUOTATION.finditer(sentence)]


def with_own_marks(sentences: Sequence[str]) -> list[str]:
    """A quotation that runs over several sentences is opened and closed in each, since any may be shown alone."""
    marked = list(sentences)
    marks = [(index, mark) for index, sentence in enumerate(sentences) for mark in MARK.finditer(sentence)]
    for (first, opening), (last, closing) in pairwise(marks):
        if opening["opens"] and not closing["opens"]:
            for index in range(first, last):
                marked[index] += closing[0]
                marked[index + 1] = opening[0] + marked[index + 1]
    return marked
