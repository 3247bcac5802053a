"""A ruling makes its main point more than once. An explanation makes it once."""

from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING

from factcheck.nlp.explanations.faithfulness import Source
from factcheck.nlp.explanations.scoring import FEWEST_WORDS, word_count
from factcheck.nlp.results import Label

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

ALIKE = 0.5  # cosine
SHORT = 12  # words; a shorter sentence is often the clearest, and saves little by going


def merged(claim: str, sources: Sequence[Source], models: "Toolkit") -> list[list[int]]:
    """Groups of positions: a sentence that stays, then any that it stands for. If either could go, the longer does."""
    vectors, sizes = models.embedder.embed([one.text for one in sources]), [word_count(one.text) for one in sources]
    pairs = [
        (stays, goes)
        for stays, goes in permutations(range(len(sources)), 2)
        if vectors[stays] @ vectors[goes] >= ALIKE and sizes[goes] >= SHORT
        if sources[goes].is_covered_by(sources[stays].text)
    ]
    pairs.sort(key=lambda pair: (-round(float(vectors[pair[0]] @ vectors[pair[1]]), 4), -sizes[pair[1]]))
    groups: dict[int, list[int]] = {at: [] for at in range(len(sources))}
    for stays, goes in pairs:
        is_free = groups.get(stays) == groups.get(goes) == []
        has_room = sum(sizes[at] for at in groups) - sizes[goes] >= FEWEST_WORDS
        if is_free and has_room and _stands_for(sources[stays].text, sources[goes].text, claim, models):
            del groups[goes]
            groups[stays].append(goes)
    return [[stays, *gone] for stays, gone in groups.items()]


def _stands_for(stays: str, goes: str, claim: str, models: "Toolkit") -> bool:
    """The two must not disagree, and a sentence that settles the claim gives way only to one that settles it too."""
    between, kept, lost = models.verifier.judge([(stays, goes), (stays, claim), (goes, claim)])
    return between.label != Label.REFUTES and lost.label in (Label.NOT_ENOUGH_INFO, kept.label)
