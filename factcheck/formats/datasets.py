"""A labelled claim as the rows of each kind of dataset."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from factcheck.formats.jsonl import as_id, number_for
from factcheck.formats.passages import PassageRecord, address, passage_id
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Label

Row = dict[str, Any]
EvidenceSet = Sequence[PassageRecord]
Documents = Callable[[str], Sequence[Passage]]  # a page's passages; none if no corpus holds it
SCIFACT_LABELS = {Label.SUPPORTS.value: "SUPPORT", Label.REFUTES.value: "CONTRADICT"}
# Each key's type, for a dataset card. Left to guess, Hugging Face fails on a key that is null in its first rows.
TEXT, ID, TIME = "string", "id", "timestamp[s]"
KEYS: dict[str, dict[str, Any]] = {
    "fcheck": {"id": ID, "label": TEXT, "claim": TEXT, "evidence": [[TEXT]], "source": TEXT, "mutated_from": ID,
               "verifiable": TEXT},
    "fever": {"id": ID, "verifiable": TEXT, "label": TEXT, "claim": TEXT, "evidence": "json"},
    "nli": {"label": TEXT, "claim": TEXT, "context": [TEXT]},
    "scifact": {"id": ID, "claim": TEXT, "evidence": "json", "cited_doc_ids": ["int64"], "doc_ids": ["int64"]},
    "scifact-corpus": {"doc_id": "int64", "title": TEXT, "abstract": [TEXT], "structured": "bool"},
    "labels": {"item": ID, "claim": TEXT, "annotator": TEXT, "label": TEXT, "condition": TEXT, "seconds": "float64",
               "at": TIME, "withdrawn": "bool", "evidence": "json", "own": "bool", "adjudication": TEXT,
               "withheld": "bool", "wave": "int64", "date": TIME, "source": TEXT, "mutated_from": TEXT,
               "mutation": TEXT},
}  # fmt: skip


class Entry(NamedTuple):
    id: int | str
    claim: str
    label: str
    sets: Sequence[EvidenceSet]  # any one is enough
    source: str = ""
    mutated_from: int | str | None = None

    @property
    def is_verifiable(self) -> bool:
        return self.label != Label.NOT_ENOUGH_INFO

    @property
    def verifiable(self) -> str:
        return "VERIFIABLE" if self.is_verifiable else "NOT VERIFIABLE"


def translation_marks(translator: str) -> Row:
    return {"machine_translated": bool(translator), "translator": translator}


def features(format: str, has_numeric_ids: bool, is_translated: bool) -> list[Row]:
    def declared(kind: Any) -> Row:
        if isinstance(kind, list):
            return {"list": declared(kind[0]) if isinstance(kind[0], list) else kind[0]}
        return {"dtype": kind if kind != ID else "int64" if has_numeric_ids else TEXT}

    marks = {"machine_translated": "bool", "translator": TEXT} if is_translated and "claim" in KEYS[format] else {}
    return [{"name": key, **declared(kind)} for key, kind in (KEYS[format] | marks).items()]


def fever_row(entry: Entry, number: int) -> Row:
    """The claim's number and each set's stand for FEVER's annotation and evidence ids."""
    sets = [[[number, place, *address(p)] for p in passages] for place, passages in enumerate(entry.sets, start=1)]
    evidence = sets or [[[number, None, None, None]]]
    return {
        "id": entry.id,
        "verifiable": entry.verifiable,
        "label": entry.label,
        "claim": entry.claim,
        "evidence": evidence,
    }


def fcheck_row(entry: Entry, *, as_text: bool) -> Row:
    return {
        "id": entry.id,
        "label": entry.label,
        "claim": entry.claim,
        "evidence": [[p["text"] if as_text else passage_id(p) for p in passages] for passages in entry.sets],
        "source": entry.source or None,
        "mutated_from": entry.mutated_from,
        "verifiable": entry.verifiable,
    }


def nli_rows(entry: Entry) -> list[Row]:
    return [{"label": entry.label, "claim": entry.claim, "context": [p["text"] for p in one]} for one in entry.sets]


def scifact_rows(entry: Entry, documents: Documents) -> tuple[Row, list[Row]]:
    """The claim, and the documents that it cites. MultiVerS calls the list of them `doc_ids`."""
    evidence: dict[str, list[Row]] = {}
    cited: dict[int, Row] = {}
    for passages in entry.sets:
        paper, sentences = _paper(passages, documents)
        cited[paper["doc_id"]] = paper
        if entry.is_verifiable:
            rationale = {"sentences": sentences, "label": SCIFACT_LABELS[entry.label]}
            evidence.setdefault(str(paper["doc_id"]), []).append(rationale)
    claim = {"id": entry.id, "claim": entry.claim, "evidence": evidence, "cited_doc_ids": [*cited], "doc_ids": [*cited]}
    return claim, list(cited.values())


def _paper(passages: EvidenceSet, documents: Documents) -> tuple[Row, list[int]]:
    """A rationale lies within one document. So a set that no document holds whole becomes a document itself."""
    page = passages[0]["page"]
    whole = documents(page) if page else ()
    places: Mapping[object, int] = {(p.page, p.line, p.text): place for place, p in enumerate(whole)}
    wanted = [(p["page"], p["line"], p["text"]) for p in passages]
    if all(key in places for key in wanted):
        number = as_id(page) if isinstance(as_id(page), int) else number_for(page)
        paper = {"doc_id": number, "title": whole[0].title, "abstract": [p.text for p in whole], "structured": False}
        return paper, sorted({places[key] for key in wanted})
    title, texts = "; ".join(dict.fromkeys(p["title"] for p in passages if p["title"])), [p["text"] for p in passages]
    paper = {"doc_id": number_for([title, texts]), "title": title, "abstract": texts, "structured": False}
    return paper, list(range(len(texts)))
