"""Files of labelled claims: raw labels, and datasets in each form that the desk exports."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, repeat
from pathlib import PurePosixPath
from typing import Any, BinaryIO, NamedTuple

from dateutil import parser

from factcheck.formats.claims import CLAIM_FIELDS
from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, parse_date
from factcheck.formats.documents import archives
from factcheck.formats.evidence import parse_evidence
from factcheck.formats.evidence_columns import EVIDENCE_COLUMNS, gather_evidence
from factcheck.formats.fields import PLACEHOLDERS, parse_id, parse_name, parse_text
from factcheck.formats.jsonl import number_for
from factcheck.formats.labelled import given_label, parse_label
from factcheck.formats.limits import MAX_CLAIM_CHARS, MAX_NAME_CHARS, MAX_PASSAGES, MAX_URL_CHARS
from factcheck.formats.passages import PassageRecord, article_of, passage_record
from factcheck.formats.pointers import POINTER_COLUMNS, Pointer, evidence_sets, parse_pointers
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.records import parse_records
from factcheck.formats.text import read_start
from factcheck.formats.votes import VOTE_FIELDS, joined_values, votes_in
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.inputs import Passage

LABEL_COLUMNS = Columns(
    "claim",
    {
        **{field: VOTE_FIELDS[field] for field in ("annotator", "annotators", "labels")},
        "item": (*VOTE_FIELDS["item"], *CLAIM_FIELDS["id"]),
        "claim": CLAIM_FIELDS["claim"],
        "label": ("final verdict", *VOTE_FIELDS["label"]),
        "date": CLAIM_FIELDS["date"],
        "at": ("created", "created at", "labelled at"),
        **dict.fromkeys(["source", "mutated_from", "mutation", "condition", "seconds"], ()),
        **dict.fromkeys(["withdrawn", "adjudication", "machine_translated", "translator"], ()),
        "withheld": ("deleted",),
        # These only tell which of the desk's own files this is.
        **dict.fromkeys(["correction_verdict", "final_text", "model_labelled"], ()),
        **EVIDENCE_COLUMNS,
        **POINTER_COLUMNS,
    },
    EVIDENCE_COLUMNS,
)
PASSAGE_ID = re.compile(rf"(.{{1,{MAX_NAME_CHARS}}})_([0-9]{{1,9}})")
CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?( ?[AaPp][Mm])?( ?(Z\b|[+-]([01]\d|2[0-3]):?[0-5]\d))?")
YES, NO = {"1", "1.0", "true", "t", "yes", "y", "x"}, {"0", "0.0", "false", "f", "no", "n", *PLACEHOLDERS}
BESIDE_THE_DATA = {"readme.md", "corpus.jsonl"}  # in an exported archive
Sets = list[list[PassageRecord]]


class Given(NamedTuple):
    annotator: str  # none for a dataset's label, which was resolved elsewhere
    label: str
    sets: Sets  # a passage that is only pointed to has no text
    condition: str = ""
    at: datetime.datetime | None = None
    seconds: float | None = None
    withdrawn: bool = False

    @property
    def details(self) -> dict[str, Any]:
        return {"evidence": self.sets, "condition": self.condition}


class LabelRow(NamedTuple):
    line: int
    id: str
    claim: str  # a row may leave it out, if the claim is known by its id
    labels: list[Given]
    date: datetime.date | None
    source: str
    article: str
    mutated_from: str
    mutation: str
    adjudication: str
    withheld: bool
    translator: str  # the model that translated the claim, if one did
    member: str = ""


def read_labels(file: BinaryIO, name: str) -> Iterator[LabelRow | Problem]:
    if archives.is_archive(file):
        yield from archives.read_members(file, _read_member)
    else:
        yield from parse_records(file, name, LABEL_COLUMNS, _row)


def _read_member(file: BinaryIO, name: str) -> Iterator[LabelRow | Problem]:
    if PurePosixPath(name).name.lower() not in BESIDE_THE_DATA and read_start(file):  # a split may be empty
        for row in parse_records(file, name, LABEL_COLUMNS, _row):
            yield row if isinstance(row, Problem) else row._replace(member=name)


def _row(record: Record, day_first: DayFirst) -> LabelRow:
    fields = record.fields
    _refuse_other_labels(fields)
    claim, evidence = parse_text(fields.get("claim"), "the claim", MAX_CLAIM_CHARS), gather_evidence(fields)
    sets = _sets(evidence, fields.get("doc_ids"), day_first)
    labels = _labels(fields, evidence, sets, day_first)
    item = parse_id(fields.get("item"))
    if not (item or claim):
        raise BadRow("the claim is missing or empty")
    source = normalised(parse_name(fields.get("source"), "the source", MAX_URL_CHARS))
    paragraph = PASSAGE_ID.fullmatch(source)
    return LabelRow(
        line=record.line,
        # An NLI file has no ids, and a row for each evidence set. People's labels of one text belong together.
        id=item or str(number_for([claim, *(one for one in labels if not one.annotator)])),
        claim=claim,
        labels=labels,
        date=parse_date(fields.get("date"), "the date", day_first),
        source=source,
        article=paragraph[1] if paragraph else source or (article_of(sets[0][0]) if sets else ""),
        mutated_from=_parent(fields.get("mutated_from"), item or ""),
        mutation=parse_name(fields.get("mutation"), "the mutation", 40),
        adjudication=given_label(fields.get("adjudication") or "", None) or "",
        withheld=_is_set(fields, "withheld"),
        translator=_translator(fields),
    )


def _parent(value: object, item: str) -> str:
    parent = "" if str(value).lower() in PLACEHOLDERS else parse_id(value) or ""
    return parent.removesuffix(".0") if item.isdecimal() else parent  # pandas, in a column of numbers with gaps


def _translator(fields: Mapping[str, object]) -> str:
    """A `translator` alone may be a person."""
    if not _is_set(fields, "machine_translated"):
        return ""
    return parse_name(fields.get("translator"), "the translator", MAX_NAME_CHARS) or "an unnamed model"


def _refuse_other_labels(fields: Mapping[str, object]) -> None:
    if "model_labelled" in fields:
        raise BadRow("it rates a question, and only labels of claims can be imported")
    if "correction_verdict" in fields and "final_text" not in fields:
        raise BadRow("its verdict is the machine's, which must not pass for a person's label")


def _labels(fields: Mapping[str, object], evidence: object, sets: Sets, day_first: DayFirst) -> list[Given]:
    if "labels" in fields and "annotators" in fields:  # FCheck's votes, joined by commas
        times = chain(joined_values(fields.get("at"), "the time"), repeat(""))
        timed = zip(votes_in(fields), times, strict=False)
        return [Given(who, parse_label(label), [], at=_time(at, day_first)) for (who, label), at in timed if label]
    if not ({"label", "labels"} & fields.keys() or isinstance(evidence, dict)):
        raise BadRow("the label is missing")
    value = fields.get("label", fields.get("labels"))
    if (label := given_label(value.strip() if isinstance(value, str) else value, evidence)) is None:
        return []
    given = Given(
        annotator=parse_name(fields.get("annotator"), "the annotator", MAX_NAME_CHARS).lower(),
        label=label,
        sets=sets,
        condition=parse_text(fields.get("condition"), "the condition", MAX_CLAIM_CHARS),
        at=_time(fields.get("at"), day_first),
        seconds=_seconds(fields.get("seconds")),
        withdrawn=_is_set(fields, "withdrawn"),
    )
    return [given]


def _sets(evidence: Any, doc_ids: object, day_first: DayFirst) -> Sets:
    """A flat list of passages is one set. So are the documents that SciFact cites for an unsettled claim."""
    if (pointed := evidence_sets(evidence)) is not None or evidence == {}:
        sets = [list(map(_pointing, pointers)) for pointers in pointed or [parse_pointers((), doc_ids)]]
    else:
        is_nested = isinstance(evidence, list) and all(isinstance(group, list) for group in evidence)
        groups = evidence if is_nested else [evidence]
        sets = [[record for item in _items(group) for record in _records(item, day_first)] for group in groups]
    if sum(map(len, sets)) > MAX_PASSAGES:
        raise BadRow(f"the evidence has more than the limit of {MAX_PASSAGES} passages")
    return list(filter(None, sets))


def _items(group: object) -> list[object]:
    return group if isinstance(group, list) else [group]


def _records(item: object, day_first: DayFirst) -> list[PassageRecord]:
    if isinstance(item, str) and (cited := PASSAGE_ID.fullmatch(item)):
        item = {"text": "", "page": cited[1], "line": int(cited[2])}
    if isinstance(item, dict) and item.get("text") == "" and item.get("page"):
        (pointers,) = evidence_sets({item["page"]: {"sentences": [item.get("line")]}}) or [()]
        return list(map(_pointing, pointers))
    return list(map(passage_record, parse_evidence(item, day_first)))


def _pointing(pointer: Pointer) -> PassageRecord:
    return passage_record(Passage("", page=pointer.page, line=pointer.line))


def _time(value: object, day_first: DayFirst) -> datetime.datetime | None:
    """Seconds since 1970, ISO 8601 or a date. Without a zone it is in UTC."""
    text = str(value or "").strip()
    if re.fullmatch("[0-9]{9,10}", text):
        return datetime.datetime.fromtimestamp(int(text), datetime.UTC)
    try:
        time = datetime.datetime.fromisoformat(text)
    except ValueError:
        if (date := parse_date(text, "the time", day_first)) is None:
            return None
        time = _on(date, text)
    if not 1970 <= time.year <= 2200:
        raise BadRow(f"the time {quote(text)} must be between 1970 and 2200")
    return time if time.tzinfo else time.replace(tzinfo=datetime.UTC)


def _on(date: datetime.date, text: str) -> datetime.datetime:
    """At the time of day that the text gives, or else at noon."""
    clock = CLOCK.search(text)
    try:
        return parser.parse(clock[0] if clock else "12:00", default=datetime.datetime.combine(date, datetime.time()))
    except ValueError:
        raise BadRow(f"the time {quote(text)} is not a time of day: write it as 2024-03-31 14:05") from None


def _seconds(value: object) -> float | None:
    if str(value).strip().lower() in PLACEHOLDERS:
        return None
    with suppress(ValueError):
        if 0 <= (seconds := float(str(value).replace(",", "."))) < 1e9:
            return seconds
    raise BadRow(f"the seconds {quote(value)} must be a number")


def _is_set(fields: Mapping[str, object], name: str) -> bool:
    word = str(fields.get(name)).strip().lower()
    if word not in YES and word not in NO:
        raise BadRow(f"{name} must be true or false, not {quote(fields[name])}")
    return word in YES
