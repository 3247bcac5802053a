"""Rulings: a claim with the fact-checker's reasoning, and perhaps the sentences that justify the verdict."""

import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from factcheck.formats.claims import CLAIM_FIELDS, parse_claim
from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst
from factcheck.formats.evidence_columns import unpack
from factcheck.formats.fields import parse_name
from factcheck.formats.limits import MAX_EVIDENCE_CHARS, MAX_RULING_SENTENCES
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import parse_records
from factcheck.nlp.articles.splitting import split

RULING_COLUMNS = Columns(
    "claim",
    {
        "id": (*CLAIM_FIELDS["id"], "article id"),
        "claim": CLAIM_FIELDS["claim"],
        "ruling": ("ruling comments", "ruling text", "notes", "main text"),
        "annotated": ("annotated evidence", "justification", "sentences"),
    },
)
INDEXES = re.compile(r"""[\s,;\[\]'"]*+(\d{1,9}(\.0)?([\s,;\[\]'"]++|$))*+""")


class Ruling(NamedTuple):
    id: str | None
    claim: str
    sentences: list[str]
    annotated: frozenset[int] = frozenset()


def read_rulings(file: BinaryIO, name: str) -> Iterator[Ruling | Problem]:
    return parse_records(file, name, RULING_COLUMNS, _ruling)


def read_annotated_rulings(file: BinaryIO, name: str) -> Iterator[Ruling | Problem]:
    return parse_records(file, name, RULING_COLUMNS, _annotated)


def _ruling(record: Record, day_first: DayFirst) -> Ruling:
    """A list is taken as it is, blanks and all, so that indexes into it hold. Running text is split."""
    row, given = parse_claim(record.fields), unpack(record.fields.get("ruling"))
    parts = given if isinstance(given, list) else [given]
    sentences = [parse_name(part, "the ruling", MAX_EVIDENCE_CHARS) for part in parts]
    if not isinstance(given, list):
        sentences = [sentence.span.of(sentences[0]) for sentence in split(sentences[0])]
    if not any(sentences):
        raise BadRow('the ruling is missing or empty: give it under "ruling", as text or as a list of sentences')
    if len(sentences) > MAX_RULING_SENTENCES or sum(map(len, sentences)) > MAX_EVIDENCE_CHARS:
        limit = f"{MAX_RULING_SENTENCES:,} sentences or {MAX_EVIDENCE_CHARS:,} characters"
        raise BadRow(f"the ruling is longer than the limit of {limit}")
    return Ruling(row.id, row.claim, sentences)


def _annotated(record: Record, day_first: DayFirst) -> Ruling:
    """PolitiHop groups the indexes in chains, as {"1": ["4", "7,8"]}."""
    ruling, given = _ruling(record, day_first), unpack(record.fields.get("annotated"))
    listed = str(list(given.values()) if isinstance(given, dict) else given)
    indexes = frozenset(map(int, re.findall(r"(?<![.\d])\d+", listed))) if INDEXES.fullmatch(listed) else frozenset()
    if not indexes or max(indexes) >= len(ruling.sentences):
        last = len(ruling.sentences) - 1
        raise BadRow(f"annotated_evidence must number sentences from 0 to {last}, not {quote(given)}")
    return ruling._replace(annotated=indexes)
