"""Searching. An `Index` sees its corpus as it stood when it was opened, whatever is being written."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import tantivy
from numpy.typing import NDArray
from tantivy import FieldType, Occur, Query

from factcheck.evidence.index import vectors
from factcheck.evidence.index.schema import EVERY_DOCUMENT, SCHEMA, day_of, open_index, page_digest, unpack
from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.sources import Before, Hit
from factcheck.nlp.retrieval.terms import keywords, terms

# A query's time goes on reading the lists of its commonest terms, which tell least. Past this many entries, they go.
POSTINGS_READ = 1_500_000
MOST_TERMS = 32
LONGEST_TITLE = 12  # words


class Entry(NamedTuple):
    """A document, in a list."""

    first: Passage
    passages: int


class Index:
    def __init__(self, folder: Path, language: str) -> None:
        self.folder, self.language = folder, language
        self._searcher = (open_index(folder) or tantivy.Index(SCHEMA)).searcher()

    def search(self, query: str, limit: int, before: Before = None) -> list[Passage]:
        return [hit.passage for hit in self.hits(query, limit, before)]

    def hits(self, query: str, limit: int, before: Before = None) -> list[Hit]:
        return self._best(self._any_keyword(query), limit, before)

    def containing(self, phrases: Sequence[str], query: str, limit: int, before: Before = None) -> list[Passage]:
        wanted = [
            Query.phrase_query(SCHEMA, "words", [*words]) if len(words) > 1 else _term("words", words[0])
            for words in (terms(phrase, self.language) for phrase in phrases)
            if words and min(self._searcher.doc_freq("words", word) for word in words) <= POSTINGS_READ // MOST_TERMS
        ]
        return self._among(_any(wanted), query, limit, before)

    def about(self, text: str, query: str, limit: int, before: Before = None) -> list[Passage]:
        words = terms(text, self.language)
        spans = [
            range(start, end)
            for start in range(len(words))
            for end in range(start + 1, min(start + LONGEST_TITLE, len(words)) + 1)
            if self._searcher.doc_freq("subject", " ".join(words[start:end]))
        ]
        subjects = {" ".join(words[span.start : span.stop]): len(span) for span in spans}
        # In a large encyclopedia nearly every word is a title, so longer and rarer names count for more.
        named = [Query.const_score_query(_term("subject", name), self._weight(name)) for name in subjects]
        return self._among(_any(named), query, limit, before)

    def has_vectors(self, model: str) -> bool:
        return vectors.path_for(self.folder, model).exists()

    def neighbours(
        self, model: str, vector: NDArray[np.float32], limit: int, before: Before = None
    ) -> dict[Passage, NDArray[np.float32]]:
        """Closest first, with their own vectors. A vector whose passage has been removed leads nowhere."""
        stored = vectors.load(vectors.path_for(self.folder, model))
        rows = () if stored is None else vectors.nearest(stored, vector, day_of(before or datetime.date.max))
        return dict(islice(((h.passage, its) for key, its in rows for h in self._best(_term("key", key), 1)), limit))

    def sample(self, count: int, random: Random) -> list[Passage]:
        """The first passages of about this many documents. Their digests are spread evenly, so a range is a sample."""
        width = 2**64 * count // max(count, self.document_count) - 1
        low = random.randrange(2**64 - width) - 2**63
        query = Query.range_query(SCHEMA, "content", FieldType.Integer, low, low + width, use_inverted_index=True)
        return [hit.passage for hit in self._best(query, 2 * count)]

    def document(self, page: str) -> list[Passage]:
        """Its passages, in order."""
        query = _term("page", page_digest(page))
        return sorted((hit.passage for hit in self._best(query, self._count(query))), key=lambda p: p.line or 0)

    def documents(self, words: str, offset: int, limit: int) -> list[Entry]:
        """Those with all these words in their title or id, newest first."""
        query = _all(_term("heading", word) for word in [EVERY_DOCUMENT, *terms(words, self.language)[:MOST_TERMS]])
        if offset >= self._count(query):  # tantivy sets aside room for every row before the offset
            return []
        found = self._searcher.search(query, limit, count=False, order_by_field="added", offset=offset)
        firsts = [unpack(self._searcher.doc(address)) for _, address in found.hits]
        return [Entry(first, self._count(_term("page", page_digest(first.page or "")))) for first in firsts]

    @property
    def is_dense(self) -> bool:
        return any(self.folder.glob(vectors.PATTERN))

    @property
    def passage_count(self) -> int:
        return self._searcher.num_docs

    @property
    def document_count(self) -> int:
        return self._count(_term("heading", EVERY_DOCUMENT))

    def _weight(self, name: str) -> float:
        frequencies = np.array([self._searcher.doc_freq("words", word) for word in name.split()])
        return float(np.log1p(self.passage_count / (frequencies + 1)).sum())

    def _any_keyword(self, text: str) -> Query:
        """Built term by term: tantivy's query parser would read a claim's colons and minus signs as syntax."""
        frequency = {word: self._searcher.doc_freq("words", word) for word in keywords(text, self.language)}
        chosen: list[Query] = []
        room = POSTINGS_READ
        for word in sorted(filter(frequency.get, frequency), key=frequency.__getitem__)[:MOST_TERMS]:
            room -= frequency[word]
            if chosen and room < 0:
                break
            chosen.append(_term("words", word))
        return _any(chosen)

    def _among(self, required: Query, query: str, limit: int, before: Before) -> list[Passage]:
        both = Query.boolean_query([(Occur.Must, required), (Occur.Should, self._any_keyword(query))])
        return [hit.passage for hit in self._best(both, limit, before)]

    def _best(self, query: Query, limit: int, before: Before = None) -> list[Hit]:
        if limit < 1:
            return []
        if before:
            in_time = Query.range_query(SCHEMA, "day", FieldType.Integer, upper_bound=day_of(before))
            query = _all([query, Query.const_score_query(in_time, 0)])
        found = self._searcher.search(query, limit, count=False)
        return [Hit(unpack(self._searcher.doc(address)), score) for score, address in found.hits]

    def _count(self, query: Query) -> int:
        return int(self._searcher.search(query, 1).count)  # type: ignore[attr-defined]


def _term(field: str, value: str | int) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="freq")


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _all(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries])
