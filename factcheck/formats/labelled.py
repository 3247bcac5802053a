"""Claim files that also give each claim's verdict, for training and measuring."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from factcheck.formats.claims import CLAIM_FIELDS, parse_claim
from factcheck.formats.columns import Columns
from factcheck.formats.evidence_columns import EVIDENCE_COLUMNS, gather_evidence
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import read_records
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label

LABELLED_COLUMNS = Columns("claim", {"claim": CLAIM_FIELDS["claim"], "label": (), **EVIDENCE_COLUMNS}, EVIDENCE_COLUMNS)


def read_labelled(file: BinaryIO, name: str) -> Iterator[tuple[Case, Label] | Problem]:
    for record in read_records(file, name, LABELLED_COLUMNS):
        if isinstance(record, Problem):
            yield record
            continue
        try:
            row = parse_claim({**record.fields, "evidence": gather_evidence(record.fields)})
            yield Case(row.claim, row.evidence), parse_label(record.fields.get("label"))
        except BadRow as error:
            yield record.problem(str(error))


def parse_label(value: object) -> Label:
    try:
        return Label(re.sub(r"[\s_]+", " ", str(value)).strip().upper())
    except ValueError:
        raise BadRow(f"the label must be one of {', '.join(Label)}, not {quote(value)}") from None
