"""The tests on wording that a correction must pass before any model is asked about it."""

from collections import Counter
from itertools import pairwise

from factcheck.nlp.words import ARTICLES, Token, stem, tokens

LEAST_KEPT = 0.4  # of the claim's words
MOST_ADDED = 6  # words, or a quarter of a long claim
NEED_A_NEGATIVE = {"ever", "any", "anything", "anyone", "anywhere"}


def is_careful_edit(claim: str, correction: str, evidence: str) -> bool:
    """A small change of wording that brings in no name, number or denial of its own."""
    old, new, stated = _words(claim), _words(correction), _words(evidence)
    before, after = (Counter(word.key for word in words if word.key not in ARTICLES) for words in (old, new))
    added = after - before
    return (
        before != after
        and (before & after).total() >= LEAST_KEPT * before.total()
        and added.total() <= max(MOST_ADDED, before.total() // 4)
        and not invented(claim, correction, evidence)
        and _denials(new) <= _denials(old) | _denials(stated)
        and not _repeats_itself(old, new, stated)
        and not (_dangles(new) and not _dangles(old))
    )


def invented(claim: str, correction: str, evidence: str) -> list[str]:
    """The correction's names and numbers that are in neither the claim nor the evidence."""
    known = {word.number or word.key for word in _words(f"{claim} {evidence}")}
    return [
        word.text
        for word in _words(correction)
        if (word.number or (word.is_content and word.text != word.text.lower()))
        and (word.number or word.key) not in known
    ]


def _words(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.is_word]


def _denials(words: list[Token]) -> set[str]:
    """What is denied. "Not" makes any false claim true, but tells the reader nothing unless the source says it."""
    telling = [word for word in words if word.is_content or word.is_negation]
    return {stem(second) for first, second in pairwise(telling) if first.is_negation}


def _repeats_itself(old: list[Token], new: list[Token], stated: list[Token]) -> bool:
    """As in "Queen is a Queen", which every verifier finds true. A repeat is fine in a phrase taken from the source."""
    before, after = (Counter(word.key for word in words if word.is_content) for words in (old, new))
    sourced = {*_phrases(old), *_phrases(stated)}
    in_sourced_phrase = {index + n for index, phrase in enumerate(_phrases(new)) if phrase in sourced for n in range(3)}
    return any(
        after[word.key] > max(1, before[word.key]) and index not in in_sourced_phrase for index, word in enumerate(new)
    )


def _phrases(words: list[Token]) -> list[tuple[str, ...]]:
    return [tuple(word.key for word in words[start : start + 3]) for start in range(len(words) - 2)]


def _dangles(words: list[Token]) -> bool:
    """As in "She has ever won", when "only" or "not" has been taken out."""
    is_restricted = any(word.is_negation or word.key in ("only", "yet") for word in words)
    return not is_restricted and any(word.key in NEED_A_NEGATIVE for word in words)
