"""How good an edited sentence is: the paper's product of fluency, meaning, brevity and names."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from factcheck.nlp.explanations.faithfulness import Source
from factcheck.nlp.words import content_stems, stem, tokens

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FLUENCY, KEYWORDS, MEANING, BREVITY, ENTITIES = 1.5, 1.0, 1.2, 1.4, 0.95  # exponents
CLAIM_WORD_WEIGHT = 4  # a keyword that the claim also has is what the ruling is about
TINY = 0.01


def word_count(text: str) -> int:
    return len(text.split())


class Scorer:
    def __init__(self, claim: str, models: "Toolkit") -> None:
        self.claim_stems, self.models = content_stems(claim), models
        self.vectors: dict[str, NDArray[np.float32]] = {}  # of sentences, and of single words

    def scores(self, edits: Sequence[tuple[Source, str]]) -> list[float]:
        texts = [text for source, edited in edits for text in (source.text, edited)]
        wanted = dict.fromkeys([*texts, *(word for text in texts for word in self._keywords(text))])
        new = [text for text in wanted if text not in self.vectors]
        self.vectors.update(zip(new, self.models.embedder.embed(new), strict=True))
        fluencies = self.models.language_model.fluency([edited for _, edited in edits])
        return [
            math.exp(fluency) ** FLUENCY
            * max(self._keywords_kept(source.text, edited), TINY) ** KEYWORDS
            * max(float(self.vectors[source.text] @ self.vectors[edited]), TINY) ** MEANING
            * (1 / word_count(edited)) ** BREVITY
            * (sum(map(edited.count, source.entities)) + TINY) ** ENTITIES
            for (source, edited), fluency in zip(edits, fluencies, strict=True)
        ]

    def _keywords(self, text: str) -> dict[str, int]:
        content = (token for token in tokens(text) if token.is_content)
        return {token.key: CLAIM_WORD_WEIGHT if stem(token) in self.claim_stems else 1 for token in content}

    def _keywords_kept(self, source: str, edited: str) -> float:
        """How near each of the source's keywords is to its nearest in the edited sentence, on average."""
        old, new = self._keywords(source), self._keywords(edited)
        if not (old and new):
            return float(old == new)
        before, after = (np.array([self.vectors[word] for word in words]) for words in (old, new))
        return float(np.average((before @ after.T).max(axis=1), weights=list(old.values())))
