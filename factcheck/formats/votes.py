"""Files of who gave which label to what."""

import re
from collections.abc import Iterator, Mapping
from typing import BinaryIO, NamedTuple

from factcheck.formats.columns import Columns
from factcheck.formats.fields import parse_id, parse_name
from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.problems import BadFile, BadRow, Problem
from factcheck.formats.records import read_records

VOTE_FIELDS = {
    "item": ("item_id", "claim_id", "question_id", "task", "id"),
    "annotator": ("annotator_id", "user", "user_id", "rater", "coder", "worker"),
    "label": ("vote", "answer", "verdict"),
    # FCheck puts all of a claim's votes in one row, joined by commas.
    "annotators": ("users",),
    "labels": (),
}
VOTE_COLUMNS = Columns("item", VOTE_FIELDS)
MISSING = {"", "NA", "<NA>", "#N/A", "NAN"}  # as R, pandas and Excel write it; N/A or NONE may be a real choice
WHOLE_NUMBER = re.compile(r"^(-?\d+)\.0+$")  # the rating 4.0 is the rating 4


class Vote(NamedTuple):
    item: str
    annotator: str
    label: str


def read_votes(file: BinaryIO, name: str) -> Iterator[Vote | Problem]:
    for record in read_records(file, name, VOTE_COLUMNS):
        if isinstance(record, Problem):
            yield record
        elif record.fields.keys() <= {"item"}:
            raise BadFile("the file needs the columns item, annotator and label")
        else:
            try:
                yield from parse_votes(record.fields)
            except BadRow as error:
                yield record.problem(str(error))


def parse_votes(fields: Mapping[str, object]) -> list[Vote]:
    """A missing label is not a vote. Labels and names count alike in any letter case."""
    item = parse_id(fields.get("item"))
    if item is None:
        raise BadRow("the item is missing")
    if not {"label", "labels"} & fields.keys():
        raise BadRow("the label is missing")
    return [Vote(item, annotator, label) for annotator, label in votes_in(fields) if label not in MISSING]


def votes_in(fields: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Annotators and labels, paired by position."""
    for annotator, label in zip(_values(fields, "annotator"), _values(fields, "label"), strict=False):
        if label and not annotator:
            raise BadRow("the annotator is missing")
        yield annotator.lower(), re.sub(r"[\s_]+", " ", WHOLE_NUMBER.sub(r"\1", label)).upper()


def joined_values(joined: object, what: str) -> list[str]:
    values = joined if isinstance(joined, list) else [*str("" if joined is None else joined).split(",")]
    return [parse_name(str(v) if isinstance(v, bool) else v, what, MAX_NAME_CHARS) for v in values]


def _values(fields: Mapping[str, object], field: str) -> list[str]:
    joined = fields.get(f"{field}s")
    return joined_values([fields.get(field)] if joined is None else joined, f"the {field}")
