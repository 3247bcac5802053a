"""Claim files, and the one validation of a claim."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import BinaryIO

from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, parse_date, shows_day_first, unknown_order
from factcheck.formats.evidence import parse_evidence, passage_fields
from factcheck.formats.evidence_columns import EVIDENCE_COLUMNS, gather_evidence
from factcheck.formats.fields import parse_id, parse_name, parse_text, parse_url
from factcheck.formats.limits import MAX_CLAIM_CHARS, MAX_NAME_CHARS
from factcheck.formats.problems import BadRow, Problem
from factcheck.formats.records import read_records
from factcheck.nlp.inputs import Passage

CLAIM_FIELDS: dict[str, Sequence[str]] = {
    "id": ("claim id", "identifier", "uid", "uuid", "statement id", "sentence id"),
    "claim": ("claim text", "claims", "claim reviewed", "statement", "statements", "text", "sentence", "quote"),
    "speaker": ("claimant", "speaker name", "said by", "who", "author"),
    "date": ("claim date", "date said", "statement date", "when", "date published", "published"),
    "url": ("link", "claim url", "claim link", "source url", "source link"),
    **EVIDENCE_COLUMNS,
}
CLAIM_COLUMNS = Columns(required="claim", synonyms=CLAIM_FIELDS, numbered=EVIDENCE_COLUMNS)


@dataclass(frozen=True, slots=True)
class ClaimRow:
    line: int
    id: str | None
    claim: str
    evidence: tuple[Passage, ...]
    speaker: str
    date: datetime.date | None
    url: str


def read_claims(file: BinaryIO, name: str) -> Iterator[ClaimRow | Problem]:
    """Each row of a seekable file, or what is wrong with it. BadFile, if it comes, comes before the first row."""

    @cache
    def day_first() -> bool | None:  # a second pass, which only a date like 01/02/2024 sets off
        return _date_order(read_records(file, name, CLAIM_COLUMNS))

    for record in read_records(file, name, CLAIM_COLUMNS):
        if isinstance(record, Problem):
            yield record
            continue
        try:
            record.fields["evidence"] = gather_evidence(record.fields)
            yield parse_claim(record.fields, record.line, day_first=day_first)
        except BadRow as error:
            yield record.problem(str(error))


def parse_claim(record: Mapping[str, object], line: int = 0, *, day_first: DayFirst = unknown_order) -> ClaimRow:
    """Check one claim, from a file, a form, an option or the API. Raises BadRow."""
    claim = parse_text(record.get("claim"), "the claim", MAX_CLAIM_CHARS)
    if not claim:
        raise BadRow("the claim is missing or empty")
    return ClaimRow(
        line=line,
        id=parse_id(record.get("id")),
        claim=claim,
        evidence=parse_evidence(record.get("evidence"), day_first),
        speaker=parse_name(record.get("speaker"), "the speaker", MAX_NAME_CHARS),
        date=parse_date(record.get("date"), "the date", day_first),
        url=parse_url(record.get("url"), "the link"),
    )


def _date_order(records: Iterable[Record | Problem]) -> bool | None:
    """Whether the file's dates put the day first. None if none of them shows it, or if they disagree."""
    orders = set()
    for record in records:
        if isinstance(record, Record):
            orders.add(shows_day_first(record.fields.get("date")))
            with suppress(BadRow):
                passages = passage_fields(gather_evidence(record.fields))
                orders.update(shows_day_first(passage.get("date")) for passage in passages)
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None
