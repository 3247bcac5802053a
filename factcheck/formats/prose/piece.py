"""What each reader of prose gives."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self, TypeVar

from factcheck.formats.dates import parse_date
from factcheck.formats.fields import parse_name, parse_url
from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.problems import BadRow

PARAGRAPH_BREAK = "\n\n"
SUPERSCRIPTS = str.maketrans("0123456789-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")  # or a raised 6 after 10 would read as 106

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Prose:
    paragraphs: Sequence[str]  # without markup or line breaks
    title: str = ""
    url: str | None = None
    publisher: str | None = None
    date: datetime.date | None = None
    source: str = ""  # the text as its writer typed it, where the file keeps that

    @property
    def text(self) -> str:
        return self.source or PARAGRAPH_BREAK.join(self.paragraphs)

    @classmethod
    def described(
        cls,
        paragraphs: Sequence[str],
        *,
        title: object = None,
        url: object = None,
        publisher: object = None,
        date: object = None,
        source: str = "",
    ) -> Self:
        """With what the file says of itself. A value that makes no sense is left out: the text is still of use."""
        return cls(
            paragraphs,
            title=_or_none(lambda: _name(title)) or "",
            url=_or_none(lambda: parse_url(url, "the link")),
            publisher=_or_none(lambda: _name(publisher)),
            date=_or_none(lambda: parse_date(date, "the date")),
            source=source,
        )


def _name(value: object) -> str:
    return parse_name(" ".join(value.split())[:MAX_NAME_CHARS] if isinstance(value, str) else value, "", MAX_NAME_CHARS)


def _or_none(parse: Callable[[], T]) -> T | None:
    try:
        return parse() or None
    except BadRow:
        return None
