"""A passage as JSON, for output rows and storage."""

import datetime
from collections.abc import Mapping
from typing import Any

from factcheck.formats.jsonl import number_for
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.inputs import Passage

PassageRecord = Mapping[str, Any]


def passage_record(passage: Passage) -> dict[str, Any]:
    return {
        "title": passage.title,
        "text": passage.text,
        "page": passage.page,
        "line": passage.line,
        "url": passage.url,
        "publisher": passage.publisher,
        "date": passage.date.isoformat() if passage.date else None,
    }


PASSAGE_KEYS = list(passage_record(Passage("")))


def in_order(record: PassageRecord) -> dict[str, Any]:
    """PostgreSQL does not keep the order of a stored record's keys."""
    return {key: record[key] for key in PASSAGE_KEYS}


def passage_from_record(record: PassageRecord) -> Passage:
    """The inverse of `passage_record`. It checks nothing: a user's passages go through `parse_evidence`."""
    return Passage(
        text=record["text"],
        title=record["title"],
        page=record["page"],
        line=record["line"],
        url=record["url"],
        publisher=record["publisher"],
        date=datetime.date.fromisoformat(record["date"]) if record["date"] else None,
    )


def address(passage: PassageRecord) -> tuple[str, int | None]:
    """Its page and line, or no line for a whole page. Text that has no place in a corpus is a page of its own."""
    if passage["page"] and (passage["line"] is not None or not passage["text"]):
        return passage["page"], passage["line"]
    return str(number_for(normalised(f"{passage['title']}\n{passage['text']}"))), 0


def passage_id(passage: PassageRecord) -> str:
    """As FCheck writes it. It has no way to cite a whole page."""
    page, line = address(passage)
    return f"{page}_{line or 0}"


def article_of(passage: PassageRecord) -> str:
    return str(passage["page"] or passage["url"] or passage["title"] or address(passage)[0])
