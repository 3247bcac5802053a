"""What can be wrong with a user's file."""

import reprlib
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    """A row that was left out, and why."""

    line: int  # 0 for a whole file inside an archive
    reason: str
    member: str = ""  # which file of an archive

    def __str__(self) -> str:
        if self.member:
            return f"{quote(self.member)}{f', line {self.line}' if self.line else ''}: {self.reason}"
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
