"""Looking whole documents up in a project's corpora."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from factcheck.formats.passages import PassageRecord, passage_record
from factcheck.nlp.inputs import Passage

if TYPE_CHECKING:
    from factcheck.evidence.index import Index


class Library:
    def __init__(self, indexes: Sequence["Index"]) -> None:
        self.indexes = indexes
        self.copies = lru_cache(maxsize=256)(self._copies)

    def document(self, page: str) -> list[Passage]:
        """From the first corpus that has it."""
        return next(iter(self.copies(page)), [])

    def cited(self, page: str, line: int | None) -> list[Passage]:
        return [passage for passage in self.document(page) if line in (None, passage.line)]

    def quoted(self, passage: PassageRecord) -> list[PassageRecord]:
        """The passage itself or, if it has no text, whatever it points to."""
        return [passage] if passage["text"] else list(map(passage_record, self.cited(passage["page"], passage["line"])))

    def _copies(self, page: str) -> list[list[Passage]]:
        """Two corpora may use the same id."""
        return [document for index in self.indexes if (document := index.document(page))]
