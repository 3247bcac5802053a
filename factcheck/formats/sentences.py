"""Tables of sentences: to be scored for check-worthiness, or labelled with it."""

from collections.abc import Iterator
from typing import BinaryIO

from factcheck.formats.claims import CLAIM_FIELDS
from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst
from factcheck.formats.fields import parse_name
from factcheck.formats.limits import MAX_EVIDENCE_CHARS, MAX_NAME_CHARS
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import parse_records
from factcheck.nlp.worthiness import Worth

SENTENCE = {"claim": CLAIM_FIELDS["claim"]}
LABELLED = Columns(
    "claim", {**SENTENCE, "verdict": ("check worthy", "class label", "label"), "document": ("file id", "debate")}
)
WORTHS = {
    **{str(worth.value): worth for worth in Worth},
    **dict.fromkeys(["true", "yes", "cfs"], Worth.CHECK_WORTHY),
    **dict.fromkeys(["false", "no", "nfs"], Worth.NOT_A_FACT),
    "ufs": Worth.MINOR_FACT,
}


class OneColumn(Columns):
    """By its whole name, digits and all."""

    def _match(self, header: object) -> tuple[str, int] | None:
        return (self.required, 0) if str(header).strip().casefold() == self.required.strip().casefold() else None


def read_sentences(file: BinaryIO, name: str, column: str | None) -> Iterator[str | Problem]:
    """The text of each row, even if it is empty. With no column named, the one that a claim file would use."""
    columns = OneColumn(column, {}) if column else Columns("claim", SENTENCE)

    def sentence(record: Record, day_first: DayFirst) -> str:
        if columns.required not in record.fields:
            raise BadRow(f"the row has no {quote(columns.required)}")
        return parse_name(record.fields[columns.required], "the text", MAX_EVIDENCE_CHARS)

    return parse_records(file, name, columns, sentence)


def read_labelled_sentences(file: BinaryIO, name: str) -> Iterator[tuple[str, Worth, str] | Problem]:
    """Each sentence with its class and its document. Where no document is named, each sentence is its own."""
    return parse_records(file, name, LABELLED, _labelled)


def _labelled(record: Record, day_first: DayFirst) -> tuple[str, Worth, str]:
    text, label = parse_name(record.fields.get("claim"), "the text", MAX_EVIDENCE_CHARS), record.fields.get("verdict")
    if not text:
        raise BadRow("the text is missing or empty")
    if (worth := WORTHS.get(str(label).strip().lower().removesuffix(".0"))) is None:
        raise BadRow(f"the verdict {quote(label)} must be 1 (check-worthy), 0 (a minor fact) or -1 (not a fact)")
    return text, worth, parse_name(record.fields.get("document"), "the document", MAX_NAME_CHARS) or text
