"""Changing a corpus. Searches see each commit whole or not at all, and so does whoever comes after a crash."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

import numpy as np
import tantivy
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from factcheck.evidence.index import vectors
from factcheck.evidence.index.schema import EVERY_DOCUMENT, SCHEMA, day_of, digest, pack, page_digest, unpack
from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.terms import subject, terms

WRITER_BYTES = 400_000_000
COMMIT_SECONDS = 30  # the most work that a crash can cost
EMBEDDED_AT_ONCE = 256
Embed = Callable[[Sequence[Passage]], NDArray[np.float32]]


class Fate(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"


@contextmanager
def writing(folder: Path, language: str, waiting: Callable[[], object] = lambda: None) -> Iterator["Writer"]:
    """The one writer of a corpus; `waiting` is called each second while another is at work."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(folder / "writer.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            waiting()
    try:
        writer = Writer(folder, language)
        try:
            yield writer
            writer.commit()
        finally:
            writer.close()
    finally:
        lock.release()


class Writer:
    def __init__(self, folder: Path, language: str) -> None:
        self.folder, self.language = folder, language
        self._index = tantivy.Index(SCHEMA, str(folder))
        self._index.config_reader("manual")
        self._writer = self._index.writer(WRITER_BYTES, num_threads=1)
        self._writer.garbage_collect_files()  # what a crash left half written
        self._catch_up()

    @property
    def passage_count(self) -> int:
        """As last committed."""
        return self._committed.num_docs

    def put(self, passages: Sequence[Passage]) -> Fate:
        """One document's passages, in place of any document with the same `page`."""
        first = passages[0]
        page, records = page_digest(first.page or ""), list(map(pack, passages))
        content = digest(b"".join(records))
        if self._pending.get(page) == content or (page not in self._pending and self._holds("content", content)):
            return Fate.UNCHANGED
        replaces = self.remove(first.page or "")
        title = " ".join(terms(first.title, self.language))
        about = " ".join(terms(subject(first.title), self.language))
        for passage, record in zip(passages, records, strict=True):
            row = tantivy.Document()
            row.add_text("words", " ".join([title, *terms(passage.text, self.language)]))
            row.add_text("subject", about)
            row.add_integer("page", page)
            row.add_integer("key", digest(record))
            row.add_integer("day", day_of(passage.date))
            row.add_bytes("record", record)
            if passage is first:
                row.add_integer("content", content)
                row.add_integer("added", time.time_ns() // 1000)
                row.add_text("heading", " ".join([EVERY_DOCUMENT, title, *terms(first.page or "", self.language)]))
            self._writer.add_document(row)
        self._pending[page] = content
        if time.monotonic() - self._committed_at > COMMIT_SECONDS:
            self.commit()
        return Fate.REPLACED if replaces else Fate.ADDED

    def remove(self, page_id: str) -> bool:
        """Whether there was such a document. Asking first matters: tantivy tries every deletion on every segment."""
        page = page_digest(page_id)
        if not (self._pending[page] is not None if page in self._pending else self._holds("page", page)):
            return False
        self._writer.delete_documents_by_term("page", page)
        self._pending[page] = None
        return True

    def commit(self) -> None:
        if self._pending:
            self._writer.commit()
            self._catch_up()

    def embed(self, model: str, embed: Embed) -> Iterator[tuple[int, int]]:
        """Bring the vectors in step with the passages, yielding how many are done and how many were lacking."""
        self.commit()
        if not self.passage_count:
            return self.drop_vectors()
        path, searcher = vectors.path_for(self.folder, model), self._committed
        addresses = [address for _, address in searcher.search(tantivy.Query.all_query(), searcher.num_docs).hits]
        keys = np.array(searcher.fast_field_values("key", addresses))
        old = vectors.load(path)
        parts = [] if old is None else [old[np.isin(old["key"], keys)]]
        lacking = np.arange(len(keys)) if old is None else np.flatnonzero(~np.isin(keys, old["key"]))
        saved_at = time.monotonic()
        for start in range(0, len(lacking), EMBEDDED_AT_ONCE):
            yield start, len(lacking)
            batch = lacking[start : start + EMBEDDED_AT_ONCE]
            passages = [unpack(searcher.doc(addresses[row])) for row in batch]
            parts.append(vectors.rows(keys[batch], (day_of(p.date) for p in passages), embed(passages)))
            if time.monotonic() - saved_at > COMMIT_SECONDS:
                vectors.save(path, parts)
                saved_at = time.monotonic()
        vectors.save(path, parts)
        self.drop_vectors(keeping=path)

    def drop_vectors(self, keeping: Path | None = None) -> None:
        for path in set(self.folder.glob(vectors.PATTERN)) - {keeping}:
            path.unlink()

    def close(self) -> None:
        """What has not been committed is dropped."""
        self._writer.wait_merging_threads()

    def _catch_up(self) -> None:
        self._index.reload()
        self._committed, self._committed_at = self._index.searcher(), time.monotonic()
        self._pending: dict[int, int | None] = {}  # by page: the content put since then, or None if it was removed

    def _holds(self, field: str, value: int) -> bool:
        """The frequency is quick to find, but counts deleted passages too."""
        return bool(
            self._committed.doc_freq(field, value)
            and self._committed.search(tantivy.Query.term_query(SCHEMA, field, value), 1, count=False).hits
        )
