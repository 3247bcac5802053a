"""Evidence that names sentences or documents of a corpus instead of quoting them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from factcheck.formats.evidence import parse_line
from factcheck.formats.fields import parse_name
from factcheck.formats.limits import MAX_NAME_CHARS, MAX_PASSAGES
from factcheck.formats.problems import BadRow, quote
from factcheck.nlp.cleaning import normalised

POINTER_COLUMNS = {"doc_ids": ("cited doc ids", "document ids")}
ID_IN_CELL = re.compile(r"""[^\s,;\[\]"']+""")


class Pointer(NamedTuple):
    page: str  # a document's id
    line: int | None = None  # None for the whole document


EvidenceSet = tuple[Pointer, ...]  # sentences that settle a claim only together


def evidence_sets(evidence: object) -> tuple[EvidenceSet, ...] | None:
    """The distinct sets, in FEVER's form or in SciFact's. None if the evidence is in neither."""
    if isinstance(evidence, str):
        return None
    if rationales := rationales_in(evidence):
        sets = [tuple(_pointer(page, line) for line in rationale["sentences"]) for page, rationale in rationales]
    elif isinstance(evidence, list | tuple) and evidence and all(map(_is_fever_set, evidence)):
        # A claim that cannot be verified cites [annotation, null, null, null].
        cited = ([item[-2:] for item in _members(group) if item[-2] is not None] for group in evidence)
        sets = [tuple(_pointer(page, line) for page, line in group) for group in cited]
    else:
        return None
    return tuple(dict.fromkeys(tuple(dict.fromkeys(pointers)) for pointers in sets if pointers))


def rationales_in(evidence: object) -> list[tuple[object, Mapping[str, Any]]]:
    """SciFact's {"4983": [{"sentences": [0, 1], "label": "SUPPORT"}]}, or the same without the list, as pairs."""
    if not isinstance(evidence, Mapping):
        return []
    pairs = [
        (page, rationale)
        for page, value in evidence.items()
        for rationale in (value if isinstance(value, list) else [value])
    ]
    fits = all(isinstance(item, Mapping) and isinstance(item.get("sentences"), list) for _, item in pairs)
    return pairs if fits else []


def parse_pointers(sets: tuple[EvidenceSet, ...], doc_ids: object) -> tuple[Pointer, ...]:
    """All that a row cites. A cited document is given whole: which sentences matter is for the check to find."""
    documents = [_pointer(page, None) for page in _ids(doc_ids)]
    whole = {pointer.page for pointer in documents}
    pointers = dict.fromkeys([*documents, *(item for group in sets for item in group if item.page not in whole)])
    if len(pointers) > MAX_PASSAGES:
        raise BadRow(f"the evidence cites more than the limit of {MAX_PASSAGES} sentences and documents")
    return tuple(pointers)


def _ids(value: object) -> Iterator[object]:
    if isinstance(value, str):
        yield from ID_IN_CELL.findall(value)
    elif value is not None:
        yield from value if isinstance(value, list) else [value]


def _is_fever_set(group: object) -> bool:
    return isinstance(group, list | tuple) and all(map(_is_fever_pointer, _members(group)))


def _members(group: Any) -> Any:
    """A flat list of pointers makes a set of each."""
    return [group] if _is_fever_pointer(group) else group


def _is_fever_pointer(item: object) -> bool:
    match item:
        case (
            [str(), int()]
            | [int() | None, int() | None, str(), int()]
            | [int() | None, int() | None, str() | None, None]
        ):
            return True
    return False


def _pointer(page: object, line: object) -> Pointer:
    if not (name := parse_name(page, "the cited page", MAX_NAME_CHARS)):
        raise BadRow(f"the evidence cites {quote(page)}, which names no page")
    return Pointer(normalised(name), parse_line(line))
