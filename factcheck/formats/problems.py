"""What can be wrong with a user's file."""

import reprlib
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """A row that was left out, and why."""

    line: int
    reason: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.reason}"


class BadRow(ValueError):
    """One row cannot be used; the others can."""


class BadFile(ValueError):
    """The file cannot be read at all."""


_brief = reprlib.Repr()
_brief.maxstring = 80
_brief.maxlevel = 2


def quote(value: object) -> str:
    """A user's value for a message: short, and with characters that no database could store escaped."""
    return _brief.repr(value)
