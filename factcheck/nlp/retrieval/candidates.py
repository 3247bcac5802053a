"""The quick first pass over an index: a few dozen passages for the ranker to read."""

from itertools import pairwise
from typing import TYPE_CHECKING

from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.retrieval.sources import Before, Hit, IndexedSource, titled
from factcheck.nlp.retrieval.terms import keywords, subject, terms
from factcheck.nlp.words import tokens

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

HITS_RERANKED = 100
FROM_KEYWORDS, FROM_EACH_PART, FROM_HOP = 20, 10, 6
# Shares of the best hit's score. The ranker's reading is most of a search, and it seldom keeps what is further behind.
CLOSE_BY_WORDS, CLOSE_BY_MEANING = 0.3, 0.7


def by_words(source: IndexedSource, claim: str, before: Before, parts: Parts) -> list[Passage]:
    """All that needs no model."""
    hits = source.hits(claim, HITS_RERANKED if parts.titles else FROM_KEYWORDS, before)
    hits = _close_to_best(hits, CLOSE_BY_WORDS)
    found = [hit.passage for hit in hits[:FROM_KEYWORDS]]
    if parts.titles:
        found += by_title(hits, claim, source.language)[:FROM_EACH_PART]
    if parts.subjects:
        found += source.about(claim, claim, FROM_EACH_PART, before)
    if parts.phrases:
        pairs = [f"{a.text} {b.text}" for a, b in pairwise(tokens(claim)) if a.is_content and b.is_content]
        found += source.containing(pairs, claim, FROM_EACH_PART, before)
    return found


def by_meaning(source: IndexedSource, model: str, vector: "NDArray[np.float32]", before: Before) -> list[Passage]:
    near = source.neighbours(model, vector, FROM_EACH_PART, before)
    hits = [Hit(passage, float(its @ vector)) for passage, its in near.items()]
    return [hit.passage for hit in _close_to_best(hits, CLOSE_BY_MEANING)]


def _close_to_best(hits: list[Hit], share: float) -> list[Hit]:
    return [hit for hit in hits if hit.score >= share * hits[0].score]


def by_title(hits: list[Hit], claim: str, language: str) -> list[Passage]:
    """Lee, Wu and Fung (2018): the score, times the shares of the claim and of the title that are in both.

    They count nouns, adjectives and numbers. Keywords stand in for those, and need no tagger for each language.
    """
    wanted = set(keywords(claim, language))

    def score(hit: Hit) -> float:
        title = keywords(subject(hit.passage.title), language)
        shared = len(wanted.intersection(title))
        return shared and hit.score * shared / len(wanted) * shared / len(title)

    return [hit.passage for hit in sorted(hits, key=score, reverse=True)]


def unsaid(claim: str, passage: Passage, language: str) -> str:
    """The claim's keywords that the passage lacks."""
    said = set(terms(titled(passage), language))
    return " ".join(w.text for w in tokens(claim) if w.is_content and not said.issuperset(terms(w.text, language)))


def is_named(passage: Passage, claim: str, language: str) -> bool:
    """Whether the claim has every keyword of the passage's title."""
    title = keywords(subject(passage.title), language)
    return bool(title) and set(terms(claim, language)).issuperset(title)


def second_hop(source: IndexedSource, claim: str, first: Passage, before: Before) -> list[Passage]:
    """Look for what the first passage leaves unsaid, in the documents that it names and the claim does not."""
    wanted = unsaid(claim, first, source.language)
    found = source.about(first.text, wanted, FROM_KEYWORDS, before) if wanted else []
    return [p for p in found if p.page != first.page and not is_named(p, claim, source.language)][:FROM_HOP]
