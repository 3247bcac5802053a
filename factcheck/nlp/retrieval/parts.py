"""The parts of retrieval, each of which can be switched off. docs/evidence.md says what each adds."""

import os
from dataclasses import dataclass, fields
from typing import Self

from factcheck.nlp.errors import ModelError


@dataclass(frozen=True)
class Parts:
    titles: bool = True  # Lee's reranking of the keyword hits, and more weight for a title that the claim names
    subjects: bool = False  # the documents whose titles the claim names
    entities: bool = False  # the names that the tagger finds, as phrases
    phrases: bool = False  # neighbouring keywords, as phrases
    dense: bool = True  # by meaning, in corpora that have vectors
    hop: bool = True  # on from the best passage, to the documents that it names

    @classmethod
    def from_environment(cls) -> Self:
        """FACTCHECK_RETRIEVAL lists the parts that are on."""
        if not (listed := os.environ.get("FACTCHECK_RETRIEVAL")):
            return cls()
        known, chosen = [part.name for part in fields(cls)], set(listed.replace(",", " ").split())
        if chosen - {*known, "none"}:
            raise ModelError(f"FACTCHECK_RETRIEVAL must be none, or some of {','.join(known)}.")
        return cls(**{name: name in chosen for name in known})
