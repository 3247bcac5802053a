"""The sentences of a draft, a transcript or a chatbot's answer, as spans of the text exactly as it was given."""

import re
from typing import NamedTuple

from factcheck.nlp.context import sentences
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Span

ONE_BREAK = ("\n", "\r\n", "\r")
TIME = r"[(\[]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?[)\]]?"
NAME_PART = r"[A-ZÀ-Þ][\w.'’-]{0,30}"
IN_LINE = r"[^\r\n\u2028\u2029\f]"
# Before a line's words may come Markdown's marks, a time code and the speaker's name.
LINE = re.compile(
    rf"""(?={IN_LINE}) [ \t]*
    (?P<marks> (?: (?:\#{{1,6}} | [-*+•>] | \d{{1,2}}[.)] | {TIME}(?!\ [a-z])) [ \t]+ ){{0,3}} )
    (?: \*{{0,2}} (?P<label> {NAME_PART} (?:\ {NAME_PART}){{0,3}} ) (?:\ {TIME})? \*{{0,2}} : \*{{0,2}} [ \t]+ )?
    (?P<words> {IN_LINE}*)""",
    re.VERBOSE,
)
FOOTNOTES = re.compile(r"""(?<=[.!?"”’])(?:\[\d{1,3}\])+(?=\s|$)""")
CLOSED = re.compile(r"""[.!?:…؟。]["”’')\]*]*\s*$""")
WRAPPED_LINE = 60  # characters; a shorter line with no closing mark is a heading, unless the next one carries it on


class Sentence(NamedTuple):
    span: Span
    speaker: str = ""


def split(text: str) -> list[Sentence]:
    found = []
    for block, speaker in _blocks(text):
        # Blanked, since the splitter would stop at a wrapped line's end, and would not stop at "rose.[1]".
        flat = FOOTNOTES.sub(lambda match: " " * len(match[0]), re.sub(r"\s", " ", block.of(text)))
        for _, (start, end) in sentences([Passage(flat)]):
            if any(map(str.isalpha, flat[start:end])):
                found.append(Sentence(Span(block.start + start, block.start + end), speaker))
    return found


def _blocks(text: str) -> list[Sentence]:
    """Paragraphs, headings and list items, with their speakers. A paragraph may be wrapped over several lines."""
    lines = list(LINE.finditer(text))
    labels = [line["label"] for line in lines if line["label"]]
    is_transcript = len(set(labels)) < len(labels) or any(label.isupper() and " " in label for label in labels)
    blocks: list[Sentence] = []
    previous = speaker = ""
    for line in lines:
        label = line["label"] if is_transcript else None
        if label:
            speaker = label.title() if label.isupper() else label
        start = line.start("words") if label else line.end("marks")
        follows = blocks and text[blocks[-1].span.end : line.start()] in ONE_BREAK
        if follows and not (line["marks"] or label) and _runs_on(previous, text[start : line.end()]):
            start = blocks.pop().span.start
        blocks.append(Sentence(Span(start, line.end()), speaker))
        previous = line[0]
    return blocks


def _runs_on(line: str, following: str) -> bool:
    if not line.strip() or not following or line.lstrip().startswith(("#", "|")):
        return False
    return following[0].islower() or (len(line) >= WRAPPED_LINE and not CLOSED.search(line[-12:]))
