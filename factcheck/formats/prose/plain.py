"""Plain text, whose line breaks may end a paragraph or only a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import BinaryIO

from factcheck.formats.problems import BadFile
from factcheck.formats.text import check_encoding, read_chunks

LIST_ITEM = re.compile(r"([-*•–]|\d{1,2}[.)])\s")
CLOSING_MARKS = tuple(".!?:\"”’')]…。！？؟।")
SHORTEST_WRAP = 30  # characters; nobody wraps typed text narrower
# A line shorter than this share of the usual width was ended on purpose: after a sentence, or as a heading.
LAST_LINE, HEADING = 0.85, 0.6


def read_text(file: BinaryIO) -> str:
    check_encoding(file)
    text = "".join(read_chunks(file))
    if "\0" in text:
        raise BadFile("the file is not text, or holds a NUL character: save it as UTF-8 text, .docx or PDF")
    return text


def paragraphs_of(text: str, shortest_wrap: int = SHORTEST_WRAP) -> list[str]:
    lines = [" ".join(line.split()) for line in text.splitlines()]
    if len(lines) == 1:
        return lines if lines[0] else []
    return [
        paragraph
        for filled, block in groupby(lines, bool)
        if filled
        for paragraph in _unwrapped(list(block), shortest_wrap)
    ]


def _unwrapped(lines: Sequence[str], shortest_wrap: int) -> Iterator[str]:
    """Each line is a paragraph, unless some of them break off in mid-sentence, as in an email or a PDF."""
    wrapped = [len(line) if _breaks_off(line, following, shortest_wrap) else 0 for line, following in pairwise(lines)]
    if not any(wrapped):
        yield from lines
        return
    usual = sorted(map(len, lines))[len(lines) * 3 // 4]
    start = 0
    for end, (line, following) in enumerate(pairwise(lines), 1):
        width = min([usual, *filter(None, wrapped[max(end - 5, 0) : end + 4])])  # a column is narrower than a page
        short = len(line) < width * (LAST_LINE if line.endswith(CLOSING_MARKS) else HEADING)
        if LIST_ITEM.match(following) or (short and not following[0].islower()):
            yield " ".join(lines[start:end])
            start = end
    yield " ".join(lines[start:])


def _breaks_off(line: str, following: str, shortest_wrap: int) -> bool:
    opens_midway = following[0].isalpha() and not following[0].isupper()
    return len(line) >= shortest_wrap and opens_midway and not line.endswith(CLOSING_MARKS)
