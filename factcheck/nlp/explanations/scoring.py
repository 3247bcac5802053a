"""How good an edited explanation is: the paper's product of fluency, meaning, brevity and names."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from factcheck.nlp.explanations.faithfulness import Source
from factcheck.nlp.words import content_stems, stem, tokens

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FLUENCY, KEYWORDS, MEANING, BREVITY, ENTITIES = 1.5, 1.0, 1.2, 1.4, 0.95  # exponents
CLAIM_WORD_WEIGHT = 4  # a keyword that the claim also has is what the ruling is about
FEWEST_WORDS = 40  # in the whole explanation
TINY = 0.01


class Measures(NamedTuple):
    """Of one sentence. They add up over an explanation, so an edit is rescored without the other sentences."""

    log_probability: float
    tokens: int
    keywords_kept: float
    keywords: int
    similarity: float
    words: int
    entities: int


def score(sentences: Sequence[Measures]) -> float:
    total = Measures(*map(sum, zip(*sentences, strict=True)))
    return float(
        math.exp(total.log_probability / total.tokens) ** FLUENCY
        * max(total.keywords_kept / max(total.keywords, 1), TINY) ** KEYWORDS
        * max(total.similarity / len(sentences), TINY) ** MEANING
        * (1 / total.words) ** BREVITY
        * (total.entities + TINY) ** ENTITIES
    )


def word_count(text: str) -> int:
    return len(text.split())


class Gauge:
    def __init__(self, claim: str, models: "Toolkit") -> None:
        self.claim_stems, self.models = content_stems(claim), models
        self.vectors: dict[str, NDArray[np.float32]] = {}  # of sentences, and of single words

    def measure(self, edits: Sequence[tuple[Source, str]]) -> list[Measures]:
        texts = [text for source, edited in edits for text in (source.text, edited)]
        wanted = dict.fromkeys([*texts, *(word for text in texts for word in self._keywords(text))])
        new = [text for text in wanted if text not in self.vectors]
        self.vectors.update(zip(new, self.models.embedder.embed(new), strict=True))
        likelihoods = self.models.language_model.likelihoods([edited for _, edited in edits])
        return [
            Measures(
                *likelihood,
                *self._keywords_kept(source.text, edited),
                similarity=float(self.vectors[source.text] @ self.vectors[edited]),
                words=word_count(edited),
                entities=sum(map(edited.count, source.entities)),
            )
            for (source, edited), likelihood in zip(edits, likelihoods, strict=True)
        ]

    def _keywords(self, text: str) -> dict[str, int]:
        content = (token for token in tokens(text) if token.is_content)
        return {token.key: CLAIM_WORD_WEIGHT if stem(token) in self.claim_stems else 1 for token in content}

    def _keywords_kept(self, source: str, edited: str) -> tuple[float, int]:
        """Each of the source's keywords counts for as much as it resembles the nearest in the edited sentence."""
        old, new = self._keywords(source), [self.vectors[word] for word in self._keywords(edited)]
        kept = (weight * max((self.vectors[word] @ other for other in new), default=0) for word, weight in old.items())
        return float(sum(kept)), sum(old.values())
