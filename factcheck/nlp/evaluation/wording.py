"""How near a correction comes to the one that a person wrote."""

from collections import Counter
from statistics import fmean

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.words import ARTICLES, tokens

Grams = Counter[tuple[str, ...]]


def is_exact(correction: str, reference: str) -> bool:
    """Letter case, punctuation and articles aside."""
    return _words(correction) == _words(reference)


def sari(claim: str, correction: str, reference: str) -> float:
    """Xu et al. (2016), from 0 to 1: F1 for what is kept and added, precision for what is deleted; 1- to 4-grams."""
    parts = []
    for size in range(1, 5):
        old, new, wanted = (_grams(text, size) for text in (claim, correction, reference))
        added, to_add = (Counter(grams.keys() - old.keys()) for grams in (new, wanted))
        parts.append(_f1(old & new & wanted, old & new, old & wanted))
        parts.append(_found(old - new - wanted, old - new))
        parts.append(_f1(added & to_add, added, to_add))
    return fmean(parts)


def _words(text: str) -> list[str]:
    return [token.key for token in tokens(text) if (token.is_word or token.key in "$£€%") and token.key not in ARTICLES]


def _grams(text: str, size: int) -> Grams:
    words = clean_text(text).lower().split()
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _found(right: Grams, among: Grams) -> float:
    return fmean(right[gram] / count for gram, count in among.items()) if among else 0.0


def _f1(right: Grams, made: Grams, wanted: Grams) -> float:
    precision, recall = _found(right, made), _found(right, wanted)
    return 2 * precision * recall / (precision + recall) if right else 0.0
