"""A claim's evidence, in each shape that users give it, as checked passages."""

import re
from collections.abc import Iterator, Mapping

from factcheck.formats.columns import Columns
from factcheck.formats.dates import DayFirst, parse_date
from factcheck.formats.fields import parse_name, parse_text, parse_url
from factcheck.formats.limits import MAX_EVIDENCE_CHARS, MAX_NAME_CHARS, MAX_PASSAGES
from factcheck.formats.problems import BadRow, quote
from factcheck.nlp.inputs import Passage

PASSAGE_SYNONYMS = {
    "text": ("passage", "sentence", "content", "snippet", "quote"),
    "title": ("headline",),
    "page": (),
    "line": (),
    "url": ("link",),
    "publisher": ("outlet",),
    "date": ("published",),
}
PASSAGE_KEYS = Columns("text", PASSAGE_SYNONYMS)
LINE_NUMBER = re.compile(r"[0-9]{1,9}")
EVIDENCE_TOO_LONG = f"the evidence is longer than the limit of {MAX_EVIDENCE_CHARS:,} characters"
MAX_DEPTH = 3  # FEVER nests deepest: sets, sentences, pointers


def parse_evidence(value: object, day_first: DayFirst) -> tuple[Passage, ...]:
    if isinstance(value, str):  # as most files have it
        return (Passage(text),) if (text := parse_text(value, "the evidence", MAX_EVIDENCE_CHARS)) else ()
    passages: list[Passage] = []
    chars = 0
    for fields in passage_fields(value):
        if passage := _passage(fields, day_first):
            passages.append(passage)
            chars += len(passage.text)
            if len(passages) > MAX_PASSAGES:
                raise BadRow(f"the evidence has more than the limit of {MAX_PASSAGES} passages")
            if chars > MAX_EVIDENCE_CHARS:
                raise BadRow(EVIDENCE_TOO_LONG)
    return tuple(passages)


def passage_fields(value: object, depth: int = 0) -> Iterator[Mapping[str, object]]:
    """Each passage's fields, unchecked. Lists of lists, such as FCheck's evidence sets, are flattened."""
    if isinstance(value, str):
        yield {"text": value}
    elif isinstance(value, list | tuple) and depth < MAX_DEPTH:
        if any(type(item) is int for item in value):
            raise BadRow(f"the evidence {quote(value)} points to a sentence, as FEVER does: give the sentence's text")
        for item in value:
            yield from passage_fields(item, depth + 1)
    elif isinstance(value, Mapping):
        fields = PASSAGE_KEYS.pick(value)
        if value and "text" not in fields:
            raise BadRow(f'the evidence {quote(value)} has no "text"')
        yield fields
    elif value is not None:
        raise BadRow(f'the evidence must be text, a list, or passages with a "text", not {quote(value)}')


def _passage(fields: Mapping[str, object], day_first: DayFirst) -> Passage | None:
    text = parse_text(fields.get("text"), "the evidence", MAX_EVIDENCE_CHARS)
    title = parse_name(fields.get("title"), "the evidence title", MAX_NAME_CHARS)
    if len(fields) == 1 + ("title" in fields):  # most passages have nothing else
        passage = Passage(text, title)
    else:
        passage = Passage(
            text,
            title,
            page=parse_name(fields.get("page"), "the evidence page", MAX_NAME_CHARS) or None,
            line=parse_line(fields.get("line")),
            url=parse_url(fields.get("url"), "the evidence link") or None,
            publisher=parse_name(fields.get("publisher"), "the evidence publisher", MAX_NAME_CHARS) or None,
            date=parse_date(fields.get("date"), "the evidence date", day_first),
        )
    if text:
        return passage
    if source := passage.title or passage.url or passage.page:
        raise BadRow(f"the evidence {quote(source)} has no text: add the words that bear on the claim")
    return None


def parse_line(value: object) -> int | None:
    text = parse_name(value, "the evidence line", MAX_NAME_CHARS)
    if text and not LINE_NUMBER.fullmatch(text):
        raise BadRow(f"the evidence line {quote(value)} must be a whole number from 0 to 999,999,999")
    return int(text) if text else None
