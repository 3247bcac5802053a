"""Stored claims as vectors and keywords. Their text stays wherever it is kept."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from factcheck.nlp.keywords import KeywordIndex
from factcheck.nlp.matching.sameness import readable

KEYWORD_HITS = 50
KEYWORD_WEIGHT = 0.01  # of BM25, beside a cosine


class Stored(NamedTuple):
    key: int
    text: str
    vector: bytes


class Candidate(NamedTuple):
    key: int
    cosine: float
    keywords: float


def packed(vector: NDArray[np.float32]) -> bytes:
    """A byte for each number: 100,000 claims take 38 MB."""
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8))


class Memory:
    def __init__(self) -> None:
        self.keys = np.zeros(0, np.int64)
        self._vectors = np.zeros((0, 0), np.int8)
        self._lengths = np.zeros(0, np.float32)
        self._index = KeywordIndex()

    def update(self, added: Iterable[Stored] = (), removed: Collection[int] = ()) -> None:
        kept = ~np.isin(self.keys, list(removed))
        keys, data = self.keys[kept].tolist(), bytearray(self._vectors[kept])

        def texts() -> Iterator[tuple[int, str]]:
            for key, text, vector in added:
                keys.append(key)
                data.extend(vector)
                yield key, readable(text)

        self._index.update(texts(), removed)
        self.keys = np.array(keys, np.int64)
        self._vectors = np.frombuffer(data, np.int8).reshape(len(keys), len(data) // max(len(keys), 1))
        fresh = self._vectors[kept.sum() :]
        squares = np.einsum("ij,ij->i", fresh, fresh, dtype=np.float32)
        self._lengths = np.concatenate([self._lengths[kept], np.sqrt(squares)])

    def closest(self, text: str, vector: NDArray[np.float32], limit: int) -> list[Candidate]:
        if not len(self.keys):
            return []
        cosines = np.einsum("ij,j->i", self._vectors, vector) / self._lengths
        hits, keywords = self._index.search(text, KEYWORD_HITS), np.zeros_like(cosines)
        for row in np.flatnonzero(np.isin(self.keys, list(hits))):
            keywords[row] = hits[self.keys[row]]
        best = np.argpartition(-(cosines + KEYWORD_WEIGHT * keywords), min(limit, len(cosines) - 1))[:limit]
        return [Candidate(int(self.keys[row]), float(cosines[row]), float(keywords[row])) for row in best]
