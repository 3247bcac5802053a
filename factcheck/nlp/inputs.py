"""What the pipeline is given."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Passage:
    """A piece of evidence. `page` and `line` are the source's own identifiers, where it has them."""

    text: str
    title: str = ""
    page: str | None = None
    line: int | None = None
    url: str | None = None
    publisher: str | None = None
    date: datetime.date | None = None


@dataclass(frozen=True, slots=True)
class Case:
    """A claim with the evidence to hold it against."""

    claim: str
    evidence: tuple[Passage, ...] = ()
    retrieved: bool = False  # a search chose the evidence, best first, so it may be about something else
