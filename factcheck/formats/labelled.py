"""Claim files that also give each claim's verdict, for training and measuring."""

import datetime
import re
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from factcheck.formats.claims import CLAIM_FIELDS, parse_claim
from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst
from factcheck.formats.evidence_columns import EVIDENCE_COLUMNS, gather_evidence
from factcheck.formats.fields import parse_text
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.formats.passages import passage_record
from factcheck.formats.pointers import EvidenceSet, evidence_sets, rationales_in
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import parse_records
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label, Labelled

LABELLED_COLUMNS = Columns(
    "claim",
    {"claim": CLAIM_FIELDS["claim"], "label": (), "reference": ("correction",), **EVIDENCE_COLUMNS},
    EVIDENCE_COLUMNS,
)
GOLD_COLUMNS = Columns(
    "claim", {**{field: CLAIM_FIELDS[field] for field in ("id", "claim", "date")}, "label": (), "evidence": ()}
)
OTHER_LABELS = {
    "SUPPORT": Label.SUPPORTS,
    "REFUTE": Label.REFUTES,
    "CONTRADICT": Label.REFUTES,
    "NEI": Label.NOT_ENOUGH_INFO,
}


class GoldClaim(NamedTuple):
    id: str  # the row's own, or else its line
    claim: str
    label: Label | None  # a blind test set has none
    sets: tuple[EvidenceSet, ...]  # any one of them is enough; there are none where the file quotes its evidence
    date: datetime.date | None = None


def read_labelled(file: BinaryIO, name: str) -> Iterator[Labelled | Problem]:
    return parse_records(file, name, LABELLED_COLUMNS, lambda record, _: parse_labelled(record.fields))


def parse_labelled(fields: dict[str, object]) -> Labelled:
    row = parse_claim({**fields, "evidence": gather_evidence(fields)})
    reference = parse_text(fields.get("reference"), "the reference", MAX_CLAIM_CHARS)
    return Labelled(Case(row.claim, row.evidence), parse_label(fields.get("label")), reference)


def labelled_record(row: Labelled) -> dict[str, object]:
    """What `parse_labelled` reads."""
    evidence = list(map(passage_record, row.case.evidence))
    return {"claim": row.case.claim, "evidence": evidence, "label": row.label, "reference": row.reference}


def read_gold_sets(file: BinaryIO, name: str) -> Iterator[GoldClaim | Problem]:
    """The answers in a FEVER, SciFact or MultiVerS claim file."""
    return parse_records(file, name, GOLD_COLUMNS, _gold)


def _gold(record: Record, day_first: DayFirst) -> GoldClaim:
    row = parse_claim({**record.fields, "evidence": None}, day_first=day_first)
    evidence = gather_evidence(record.fields)
    label = given_label(record.fields.get("label"), evidence)
    return GoldClaim(row.id or str(record.line), row.claim, label, evidence_sets(evidence) or (), row.date)


def given_label(value: object, evidence: object) -> Label | None:
    if value is None and isinstance(evidence, dict):
        return _label_of_rationales(evidence)
    return None if value in (None, "") else parse_label(value)


def _label_of_rationales(evidence: dict[str, object]) -> Label | None:
    """SciFact labels each rationale, and gives none where the cited papers settle nothing."""
    labels = {parse_label(rationale.get("label")) for _, rationale in rationales_in(evidence)}
    if len(labels) > 1:
        raise BadRow("the evidence both supports and refutes the claim, so it has no one label")
    return next(iter(labels), None) if evidence else Label.NOT_ENOUGH_INFO


def parse_label(value: object) -> Label:
    try:
        name = re.sub(r"[\s_]+", " ", str(value)).strip().upper()
        return OTHER_LABELS.get(name) or Label(name)
    except ValueError:
        raise BadRow(f"the label must be one of {', '.join(Label)}, not {quote(value)}") from None
