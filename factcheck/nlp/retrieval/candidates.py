"""The quick first pass over an index: a few dozen passages for the ranker to read."""

from itertools import pairwise

from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.retrieval.sources import Before, Hit, IndexedSource, titled
from factcheck.nlp.retrieval.terms import keywords, subject, terms
from factcheck.nlp.words import tokens

HITS_RERANKED = 100
FROM_KEYWORDS, FROM_EACH_PART, FROM_HOP = 20, 10, 6


def by_words(source: IndexedSource, claim: str, before: Before, parts: Parts) -> list[Passage]:
    """All that needs no model."""
    hits = source.hits(claim, HITS_RERANKED if parts.titles else FROM_KEYWORDS, before)
    found = [hit.passage for hit in hits[:FROM_KEYWORDS]]
    if parts.titles:
        found += by_title(hits, claim, source.language)[:FROM_EACH_PART]
    if parts.subjects:
        found += source.about(claim, claim, FROM_EACH_PART, before)
    if parts.phrases:
        pairs = [f"{a.text} {b.text}" for a, b in pairwise(tokens(claim)) if a.is_content and b.is_content]
        found += source.containing(pairs, claim, FROM_EACH_PART, before)
    return found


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
