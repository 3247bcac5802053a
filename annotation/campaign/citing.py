"""The passages that an annotator may read and cite. An answer names them by key, so it cannot make one up."""

import datetime
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from annotation.models import Item
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project, User
from factcheck.claims.changes import checked_text
from factcheck.evidence import searches, sources
from factcheck.evidence.library import Library
from factcheck.formats.datasets import EvidenceSet
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.formats.passages import PassageRecord, passage_from_record, passage_record
from factcheck.nlp.inputs import Passage

DIGEST_LENGTH = 12
CONTEXT = 15  # passages on either side
Shown = dict[str, Any]


class Material(NamedTuple):
    """An item's scope, and its claim if it has one. An imported claim has no scope until it is sent to labelling."""

    item: int
    source: PassageRecord
    passages: Sequence[PassageRecord]
    claim: str
    date: datetime.date | None
    is_condition: bool


def material(item_id: int) -> Material:
    columns = ["scope__source", "scope__passages", "statement__text", "statement__date", "statement__is_condition"]
    source, passages, claim, date, is_condition = Item.objects.filter(pk=item_id).values_list(*columns)[0]
    return Material(item_id, source or {}, passages or [], claim or "", date, bool(is_condition))


def key_of(passage: Passage) -> str:
    return fingerprint(passage_record(passage))[:DIGEST_LENGTH] + (passage.page or "")


def keyed(passages: Iterable[Passage]) -> list[Shown]:
    return [{"key": key_of(passage), **passage_record(passage), "date": passage.date} for passage in passages]


def offered(scope: Material, viewer: User) -> Shown:
    """Each person gets their own order, so that no passage is cited for being first."""
    passages = list(map(passage_from_record, scope.passages))
    Random(f"{scope.item} {viewer.pk}").shuffle(passages)
    source = keyed([passage_from_record(scope.source)])[0] if scope.source else None
    return {"source": source, "passages": keyed(passages)}


def tick(subject: Shown, sets: Sequence[EvidenceSet]) -> None:
    """Mark the columns in which each passage was cited, adding those that had been searched for."""
    rows = {row["key"]: row for row in filter(None, [subject["source"], *subject["passages"]])}
    for column, passages in enumerate(sets, start=1):
        for row in keyed(map(passage_from_record, passages)):
            subject["passages"] += [row] * (row["key"] not in rows)
            rows.setdefault(row["key"], row).setdefault("columns", []).append(column)


def more(project: Project, item_id: int, *, words: str = "", around: str = "") -> list[Shown]:
    """The passages around one, or else those with the words. No model has a say, so it is quick and blind."""
    if not around:
        words = checked_text(words, "the search", MAX_CLAIM_CHARS)
        return keyed(searches.by_words(project, words, material(item_id).date))
    for document in _documents(Library(sources.indexes(project)), around):
        keys = list(map(key_of, document))
        if around in keys:
            return keyed(document[max(0, keys.index(around) - CONTEXT) : keys.index(around) + CONTEXT + 1])
    return []


def passages_for(project: Project, scope: Material, keys: Sequence[str]) -> dict[str, Passage]:
    """From the scope or else from a corpus, which is opened only then."""
    found = {key_of(p): p for p in map(passage_from_record, filter(None, [scope.source, *scope.passages]))}
    if missing := set(keys) - found.keys():
        library, date = Library(sources.indexes(project)), scope.date
        for passage in (p for key in missing for document in _documents(library, key) for p in document):
            if not (date and passage.date and passage.date > date):
                found[key_of(passage)] = passage
        if missing - found.keys():
            raise Refusal("A passage that you chose is newer than the claim, or no longer in the corpus. Untick it.")
    return found


def _documents(library: Library, key: str) -> list[list[Passage]]:
    return library.copies(key[DIGEST_LENGTH:])
