"""What retrieval asks of the places where it looks."""

import datetime
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from factcheck.nlp.inputs import Passage

if TYPE_CHECKING:  # imports and exports start sooner without it
    import numpy as np
    from numpy.typing import NDArray

# The last day whose passages count. Passages with no date always count: most reference works have none.
Before = datetime.date | None


class Hit(NamedTuple):
    passage: Passage
    score: float


def titled(passage: Passage) -> str:
    """As the models read it. The title comes first, since the text often says only "he" or "the film"."""
    return f"{passage.title}: {passage.text}" if passage.title else passage.text


class Source(Protocol):
    def search(self, query: str, limit: int, before: Before) -> list[Passage]:
        """Best first."""


@runtime_checkable
class IndexedSource(Source, Protocol):
    """A source that is cheap to ask many times, and in other ways."""

    language: str

    def hits(self, query: str, limit: int, before: Before) -> list[Hit]:
        """`search`, with the scores."""

    def containing(self, phrases: Sequence[str], query: str, limit: int, before: Before) -> list[Passage]:
        """Passages that hold any of the phrases, by how well they match those and the query."""

    def about(self, text: str, query: str, limit: int, before: Before) -> list[Passage]:
        """Passages of the documents whose titles the text names, by how well they match the query."""

    def has_vectors(self, model: str) -> bool: ...

    def neighbours(
        self, model: str, vector: "NDArray[np.float32]", limit: int, before: Before
    ) -> dict[Passage, "NDArray[np.float32]"]:
        """The closest by meaning, with their vectors, among the passages that the model has embedded."""


def interleaved(rankings: Iterable[Sequence[Passage]]) -> list[Passage]:
    """The best of each, then the second best of each: scores from different searches cannot be compared."""
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*rankings)))))
