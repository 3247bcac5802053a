"""The fields that an importer wants, and the records that hold them."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from factcheck.formats.problems import BadRow, Problem, quote

NUMBER_SIGN = "#"


class Record(NamedTuple):
    """The wanted fields of one row, unchecked."""

    line: int
    fields: dict[str, object]
    place: str = ""  # which row is meant, where several share a line

    def problem(self, reason: str) -> Problem:
        return Problem(self.line, f"{self.place}: {reason}" if self.place else reason)


class Columns:
    """Finds fields by header or JSON key, whatever the letter case, spacing and punctuation.

    `synonyms` gives each field's other names, best first. A field in `numbered` may come several times:
    the header "Evidence 2 title" gives the field "evidence_title#2".
    `unwrap` finds the rows in a JSON value that nests them in a way of its own.
    """

    def __init__(
        self,
        required: str,
        synonyms: Mapping[str, Sequence[str]],
        numbered: Collection[str] = (),
        unwrap: Callable[[object], Sequence[object]] | None = None,
    ) -> None:
        self.unwrap = unwrap
        self.required = required
        self._numbered = numbered
        self._spellings = {
            _letters(spelling): (field, rank)
            for field, others in synonyms.items()
            for rank, spelling in enumerate((field, *others))
        }
        self._locate_keys = lru_cache(maxsize=64)(self.locate)  # the rows of a JSON file share their keys

    def known(self, headers: Iterable[str]) -> set[str]:
        """The fields that these headers name."""
        return {match[0] for header in headers if (match := self._match(header))}

    def locate(self, headers: Sequence[str]) -> dict[str, int]:
        """Each field's position. Of two names for one field the better wins; a tie is refused."""
        best: dict[str, tuple[int, int]] = {}
        matches = [(match, position) for position, header in enumerate(headers) if (match := self._match(header))]
        for (field, rank), position in sorted(matches):
            best_rank, best_position = best.setdefault(field, (rank, position))
            if rank == best_rank and position != best_position:
                fix = "number them" if field in self._numbered else "rename one"
                raise BadRow(f"two columns are named {quote(headers[position])}: {fix}")
        return {field: position for field, (_, position) in best.items()}

    def pick(self, record: Mapping[str, Any]) -> dict[str, object]:
        """The wanted fields of a JSON object."""
        keys = tuple(record)
        return {field: record[keys[position]] for field, position in self._locate_keys(keys).items()}

    def _match(self, header: object) -> tuple[str, int] | None:
        if not isinstance(header, str) or not (match := self._spellings.get(_letters(header))):
            return None
        field, rank = match
        match re.findall(r"\d+", header):
            case []:
                return field, rank
            case [number] if field in self._numbered and len(number) < 5:
                return f"{field}{NUMBER_SIGN}{int(number)}", rank
        return None


def _letters(header: str) -> str:
    """A header without case, punctuation or a note such as "(optional)"."""
    return re.sub(r"\([^()]*\)|[\W\d_]", "", header.casefold())
