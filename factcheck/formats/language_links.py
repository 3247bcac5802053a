"""Wikipedia's page names, and files that say what each page is called in another language."""

from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst
from factcheck.formats.fields import parse_name
from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import parse_records
from factcheck.nlp.cleaning import ESCAPES, normalised, unescape

ESCAPING = str.maketrans({" ": "_"} | {mark: escape for escape, mark in ESCAPES.items()})
MOST_KEYS_IN_A_ROW = 20
NO_PAGE = {"#N/A", "\\N"}  # from a spreadsheet's look-up, and from a database's dump


class Link(NamedTuple):
    source: str
    target: str  # empty where there is no such page


def title_of(page: str) -> str:
    """`Queen_-LRB-band-RRB-` is "Queen (band)". A link to a section leads to its page."""
    return normalised(" ".join(unescape(page).partition("#")[0].replace("_", " ").split()))


def page_name(title: str) -> str:
    """As FEVER writes it."""
    return title_of(title).translate(ESCAPING)


def read_links(file: BinaryIO, name: str, source: str, target: str) -> Iterator[Link | Problem]:
    """`source` and `target` are language codes, which may head the columns. Rows for other languages are skipped."""

    def pairs(value: object) -> list[object]:
        """One JSON object, from each page to its counterpart."""
        if not isinstance(value, dict) or (len(value) <= MOST_KEYS_IN_A_ROW and columns.known(value)):
            return []
        return [{"source": page, "target": other} for page, other in value.items() if isinstance(other, str | None)]

    names = {
        "source": (source, f"{source}wiki", f"{source} title", "source title", "page title", "page", "title", "from"),
        "target": (target, f"{target}wiki", f"{target} title", "target title", "ll title", "to"),
        "language": ("lang", "ll lang"),
    }
    columns, known = Columns("source", names, unwrap=pairs), dict[str, str]()

    def link(record: Record, day_first: DayFirst) -> Link | None:
        page, other, language = (parse_name(record.fields.get(key), f"the {key}", MAX_NAME_CHARS) for key in names)
        if language.lower() not in ("", target):
            return None
        if not page or "target" not in record.fields:
            raise BadRow(f'a row needs a page under "source" or "{source}", and a column "target" or "{target}"')
        found = Link(title_of(page), "" if other in NO_PAGE else title_of(other))
        if found.target and known.setdefault(*found) != found.target:
            raise BadRow(f"{quote(page)} is already linked to {quote(known[found.source])}")
        return found

    return (row for row in parse_records(file, name, columns, link, is_corpus=True) if row)
