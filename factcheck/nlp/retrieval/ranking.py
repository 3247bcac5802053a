"""Gather candidates from every source, have the neural ranker read them, and keep those that pass its thresholds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.retrieval import candidates
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.retrieval.sources import Before, Hit, IndexedSource, Source, titled
from factcheck.nlp.retrieval.terms import terms

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

MOST_KEPT, MOST_HOPS = 5, 2
FROM_OUTSIDE = 40  # passages of a source that can be asked only once
# All on the ranker's scale, which runs from about -11 to 11.
RELEVANT, BEHIND_BEST = -3.0, 8.0  # a passage is kept if it reaches the one and is within the other
RELEVANT_HOP = -10.0
RIVAL_BEHIND_BEST = 4.0
FOR_TITLE = 3.0  # the claim names its document
FOR_UNSAID = 4.0  # it has all of the claim's words that the best passage lacks
FOR_HOP = 13.0  # the ranker sees no link between the claim and a subject that only the best passage names


@dataclass(frozen=True)
class Retriever:
    sources: Sequence[Source]
    models: "Toolkit"
    parts: Parts = field(default_factory=Parts.from_environment)

    def case(self, claim: str, before: Before = None) -> Case:
        """The claim with its evidence, best first. Where nothing is good enough, there is none."""
        query = clean_text(claim)
        ranked = self.ranked(query, before)
        if not ranked:
            return Case(claim, retrieved=True)
        best, *rest = ranked
        hops = self._hops(query, best.passage, before) if self.parts.hop else []
        scores = dict([*_completing(query, best.passage, rest), *hops])
        kept = [best, *(hit for hit in _in_order(scores) if hit.score >= max(RELEVANT, best.score - BEHIND_BEST))]
        return Case(claim, tuple(_with_rival(kept, ranked)[:MOST_KEPT]), retrieved=True)

    def ranked(self, claim: str, before: Before = None) -> list[Hit]:
        """Every candidate that is relevant in its own right, best first."""
        scores = {
            passage: score + FOR_TITLE * (self.parts.titles and candidates.is_named(passage, claim, ENGLISH))
            for passage, score in self._read(claim, self._candidates(claim, before))
        }
        return [hit for hit in _in_order(scores) if hit.score >= RELEVANT]

    def _candidates(self, claim: str, before: Before) -> Iterator[Passage]:
        model = self.models.names.similarity
        vector = cache(lambda: self.models.embedder.embed([claim])[0])
        names = cache(lambda: [entity.span.of(claim) for entity in self.models.tagger.entities([claim])[0]])
        for source in self.sources:
            if not isinstance(source, IndexedSource):
                yield from source.search(claim, FROM_OUTSIDE, before)
                continue
            yield from candidates.by_words(source, claim, before, self.parts)
            if self.parts.entities:
                yield from source.containing(names(), claim, candidates.FROM_EACH_PART, before)
            if self.parts.dense and source.has_vectors(model):
                yield from candidates.by_meaning(source, model, vector(), before)

    def _hops(self, claim: str, best: Passage, before: Before) -> list[Hit]:
        indexed = [source for source in self.sources if isinstance(source, IndexedSource)]
        found = (passage for source in indexed for passage in candidates.second_hop(source, claim, best, before))
        hops = _completing(claim, best, self._read(claim, found))
        return _in_order({passage: score + FOR_HOP for passage, score in hops if score >= RELEVANT_HOP})[:MOST_HOPS]

    def _read(self, claim: str, passages: Iterable[Passage]) -> list[Hit]:
        """Copies of a text count once, or one agency's story would fill every place."""
        distinct: dict[str, Passage] = {}
        for passage in passages:
            distinct.setdefault(titled(passage), passage)
        scores = self.models.reranker.relevance(claim, list(distinct)) if distinct else []
        return list(map(Hit, distinct.values(), scores))


def _completing(claim: str, best: Passage, hits: list[Hit]) -> list[Hit]:
    lacking = set(terms(candidates.unsaid(claim, best, ENGLISH), ENGLISH))
    shares = (len(lacking.intersection(terms(titled(hit.passage), ENGLISH))) / max(1, len(lacking)) for hit in hits)
    return [Hit(hit.passage, hit.score + FOR_UNSAID * share) for hit, share in zip(hits, shares, strict=True)]


def _in_order(scores: dict[Passage, float]) -> list[Hit]:
    """A tie goes by the text, so that nothing depends on where a passage stands in its source."""
    return sorted(map(Hit._make, scores.items()), key=lambda hit: (-hit.score, hit.passage.text))


def _with_rival(kept: list[Hit], ranked: list[Hit]) -> list[Passage]:
    """A second document that is nearly as relevant may say otherwise, so the first must not crowd it out."""
    best, passages = ranked[0], [hit.passage for hit in kept]
    rivals = [p for p, score in ranked if p.page != best.passage.page and score >= best.score - RIVAL_BEHIND_BEST]
    return list(dict.fromkeys([*passages[: MOST_KEPT - 1], *rivals[:1], *passages]))
