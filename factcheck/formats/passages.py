"""A passage as JSON, for output rows and storage."""

import datetime
from collections.abc import Mapping
from typing import Any

from factcheck.nlp.inputs import Passage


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


def passage_from_record(record: Mapping[str, Any]) -> Passage:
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
