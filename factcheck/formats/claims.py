"""Claim files, and the one validation of a claim."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, parse_date, unknown_order
from factcheck.formats.evidence import parse_evidence, passage_fields
from factcheck.formats.evidence_columns import EVIDENCE_COLUMNS, gather_evidence
from factcheck.formats.fields import parse_id, parse_name, parse_text, parse_url
from factcheck.formats.limits import MAX_CLAIM_CHARS, MAX_NAME_CHARS
from factcheck.formats.pointers import POINTER_COLUMNS, Pointer, evidence_sets, parse_pointers
from factcheck.formats.problems import BadRow, Problem
from factcheck.formats.records import parse_records
from factcheck.formats.tables import INDEX
from factcheck.nlp.inputs import Passage

CLAIM_FIELDS: dict[str, Sequence[str]] = {
    "id": ("claim id", "identifier", "uid", "uuid", "statement id", "sentence id"),
    "claim": (
        *("claim text", "claims", "claim reviewed", "statement", "statements", "text", "sentence", "quote"),
        *("vclaim", "verified claim", "tweet content", "tweet text", "tweet", "post text"),
    ),
    "speaker": ("claimant", "speaker name", "said by", "who", "author"),
    "date": ("claim date", "date said", "statement date", "when", "date published", "published"),
    "url": ("link", "claim url", "claim link", "source url", "source link"),
    **EVIDENCE_COLUMNS,
    **POINTER_COLUMNS,
}
CLAIM_COLUMNS = Columns(required="claim", synonyms=CLAIM_FIELDS, numbered=EVIDENCE_COLUMNS)


class ClaimRow(NamedTuple):
    line: int
    id: str | None
    claim: str
    evidence: tuple[Passage, ...]
    speaker: str
    date: datetime.date | None
    url: str
    pointers: tuple[Pointer, ...] = ()  # evidence that is still to be looked up in a corpus
    id_is_index: bool = False  # the id is from a first column with no name, so it means nothing outside its file


def read_claims(file: BinaryIO, name: str) -> Iterator[ClaimRow | Problem]:
    """Each row of a seekable file, or what is wrong with it. BadFile, if it comes, comes before the first row."""
    return parse_records(file, name, CLAIM_COLUMNS, claim_of_record, dates=_dates)


def claim_of_record(record: Record, day_first: DayFirst) -> ClaimRow:
    fields = {**record.fields, "evidence": gather_evidence(record.fields)}
    sets = evidence_sets(fields["evidence"])
    row = parse_claim(fields if sets is None else {**fields, "evidence": None}, record.line, day_first=day_first)
    if not row.evidence and (pointers := parse_pointers(sets or (), fields.get("doc_ids"))):
        row = row._replace(pointers=pointers)
    if INDEX in fields and row.id is None and (index := str(fields[INDEX]).strip()).isdecimal():
        row = row._replace(id=parse_id(index), id_is_index=True)
    return row


def parse_claim(record: Mapping[str, object], line: int = 0, *, day_first: DayFirst = unknown_order) -> ClaimRow:
    """Check one claim, from a file, a form, an option or the API. Raises BadRow."""
    claim = parse_text(record.get("claim"), "the claim", MAX_CLAIM_CHARS)
    if not claim:
        raise BadRow("the claim is missing or empty")
    return ClaimRow(
        line,
        parse_id(record.get("id")),
        claim,
        parse_evidence(record.get("evidence"), day_first),
        parse_name(record.get("speaker"), "the speaker", MAX_NAME_CHARS),
        parse_date(record.get("date"), "the date", day_first),
        parse_url(record.get("url"), "the link"),
    )


def _dates(record: Record) -> Iterator[object]:
    yield record.fields.get("date")
    with suppress(BadRow):
        yield from (passage.get("date") for passage in passage_fields(gather_evidence(record.fields)))
