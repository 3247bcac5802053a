"""Shortlist by meaning and keywords together, then let the reranker read each pair."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.matching.memory import Candidate, Memory, packed
from factcheck.nlp.matching.sameness import difference, readable, wording

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

SHORTLIST = 10
# Fitted on CheckThat! 2020's training posts.
KEYWORD_WEIGHT = 0.007
RERANKER_WEIGHT = 0.04
CLOSE = 0.7  # the cosine with the reranker's share. BM25 is left out: its scale grows with the number stored
NEARLY_THE_SAME_WORDS = 0.8  # a cosine above which a changed number or name is what tells two claims apart
OTHER_CLAIM_PENALTY = 0.15


class Match(NamedTuple):
    key: int
    score: float
    is_close: bool
    difference: str  # why it is another claim all the same

    @property
    def says_the_same(self) -> bool:
        return self.is_close and not self.difference


def vectors_of(texts: Sequence[str], models: "Toolkit") -> list[bytes]:
    return list(map(packed, models.embedder.embed(list(map(readable, texts)))))


def find_matches(
    claims: Sequence[str], memory: Memory, texts_of: Callable[[Collection[int]], Mapping[int, str]], models: "Toolkit"
) -> list[list[Match]]:
    """For each claim, best first. A key that `texts_of` leaves out is passed over."""
    queries = list(map(readable, claims))
    found = []
    for query, vector in zip(queries, models.embedder.embed(queries), strict=True):
        candidates = memory.closest(query, vector, SHORTLIST)
        texts = {key: readable(text) for key, text in texts_of([candidate.key for candidate in candidates]).items()}
        found.append(_ranked(query, [candidate for candidate in candidates if candidate.key in texts], texts, models))
    return found


def _ranked(query: str, candidates: list[Candidate], texts: dict[int, str], models: "Toolkit") -> list[Match]:
    """Copies of one claim are scored once, and stay in the order in which they were stored."""
    copies: dict[tuple[str, ...], list[Candidate]] = {}
    for candidate in sorted(candidates):
        copies.setdefault(wording(texts[candidate.key]), []).append(candidate)
    relevances = models.reranker.relevance(query, [texts[first.key] for first, *_ in copies.values()]) if copies else []
    matches = []
    for group, relevance in zip(copies.values(), relevances, strict=True):
        first = group[0]
        likeness, differs = first.cosine + RERANKER_WEIGHT * relevance, difference(query, texts[first.key])
        penalty = OTHER_CLAIM_PENALTY if differs and first.cosine >= NEARLY_THE_SAME_WORDS else 0
        score = likeness + KEYWORD_WEIGHT * first.keywords - penalty
        matches += [Match(copy.key, score, likeness >= CLOSE, differs) for copy in group]
    return sorted(matches, key=lambda match: -match.score)
