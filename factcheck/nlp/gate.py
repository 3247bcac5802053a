"""The tests on wording that a correction must pass before any model is asked about it."""

import re
from collections import Counter
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.opposites import OPPOSITES
from factcheck.nlp.quotations import quotations
from factcheck.nlp.slots import Kind, kind_of, names
from factcheck.nlp.words import ARTICLES, Token, stem, tokens

LEAST_KEPT = 0.4  # of the claim's words
MOST_ADDED = 6  # words, or a quarter of a long claim
NEED_A_NEGATIVE = {"ever", "any", "anything", "anyone", "anywhere"}
RESTRICTING = {"only", "solely", "exclusively", "yet"}
ONE_OF_A_KIND = re.compile(
    r"\b(?:(?:born|died|buried|founded|formed|established|headquartered) (?:in|on|at)"
    r"|(?:is|was) the|the (?:\w{3,}est|most|first|capital))\b"
)
STAND_INS = {
    Kind.YEAR: {Kind.YEAR, Kind.ORDINAL},  # a century
    Kind.MONTH: {Kind.MONTH},
    Kind.NUMBER: {Kind.NUMBER, Kind.YEAR},
    Kind.NATIONALITY: {Kind.NATIONALITY},
}
VAGUE_NUMBERS = {"0", "1", "half", "twice"}  # "zero awards" may well become "several awards"


def is_careful_edit(claim: str, correction: str, evidence: str) -> bool:
    """A small change of wording that brings in no name, number or denial of its own."""
    old, new, stated = _words(claim), _words(correction), _words(evidence)
    before, after = (Counter(word.key for word in words if word.key not in ARTICLES) for words in (old, new))
    added, (gone, come) = after - before, _exchanged(old, new)
    return (
        before != after
        and (before & after).total() >= LEAST_KEPT * before.total()
        and added.total() <= max(MOST_ADDED, before.total() // 4)
        and not invented(claim, correction, evidence)
        and _denials(new) <= _denials(old) | _denials(stated)
        and not _repeats_itself(old, new, stated)
        and not (_dangles(new) and not _dangles(old))
        and _keeps_slots(gone, come)
        and not _drops_the_true_part(gone, come, stated)
        and not _misspells(gone, come, stated)
        and not _cuts_a_name(claim, correction, evidence)
        and _keeps_quotations(claim, correction, evidence)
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


def swaps_compatible_facts(claim: str, correction: str) -> bool:
    """A painter may be a musician too.

    A date, a figure, a nationality, an opposite or a denial shuts the other out, and so does a birthplace or a title.
    """
    gone, come = _exchanged(_words(claim), _words(correction))
    arrived = {word.key for word in come}
    return any(word.is_content for word in come) and not (
        any(word.is_negation or word.key in RESTRICTING for word in gone + come)
        or ONE_OF_A_KIND.search(claim)
        or any(kind_of(word) not in (None, Kind.NAME, Kind.WORD) for word in gone)
        or any(arrived.intersection(OPPOSITES.get(word.key, ())) for word in gone)
    )


def slots_emptied(claim: str, correction: str) -> int:
    """How many kinds of detail, such as the year, it drops where it might have put them right."""
    return len(_unfilled(*_exchanged(_words(claim), _words(correction))))


def _exchanged(old: list[Token], new: list[Token]) -> tuple[list[Token], list[Token]]:
    """The words that went, and those that came."""
    before, after = ({word.key for word in words} for words in (old, new))
    return [word for word in old if word.key not in after], [word for word in new if word.key not in before]


@lru_cache(64)  # a claim and its evidence come up again for each candidate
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
    is_restricted = any(word.is_negation or word.key in RESTRICTING for word in words)
    return not is_restricted and any(word.key in NEED_A_NEGATIVE for word in words)


def _keeps_slots(gone: list[Token], come: list[Token]) -> bool:
    """A date, a figure or a nationality gives way only to another: "a Korean film" is not mended by "a comedy film"."""
    lost = _kinds_lost(gone)
    return not lost or not lost <= STAND_INS.keys() or _unfilled(gone, come) != lost


def _kinds_lost(gone: list[Token]) -> set[Kind]:
    return {kind for word in gone if word.number not in VAGUE_NUMBERS and (kind := kind_of(word))}


def _unfilled(gone: list[Token], come: list[Token]) -> set[Kind]:
    gained = set(map(kind_of, come))
    return {kind for kind in _kinds_lost(gone) & STAND_INS.keys() if not gained & STAND_INS[kind]}


def _drops_the_true_part(gone: list[Token], come: list[Token], stated: list[Token]) -> bool:
    """If it carries cars and lorries, "It only carries cars" is not mended by "It carries lorries"."""
    lost = {stem(word) for word in gone if word.is_content and word.key not in RESTRICTING}
    return bool(lost and come) and any(word.key in RESTRICTING for word in gone) and lost <= set(map(stem, stated))


def _misspells(gone: list[Token], come: list[Token], stated: list[Token]) -> bool:
    """As in "bloc" for "block", where the source has only the claim's word."""
    sourced = set(map(stem, stated))
    right = [word.key for word in gone if word.is_content and stem(word) in sourced]
    strange = [word.key for word in come if word.is_content and stem(word) not in sourced]
    return any(Levenshtein.distance(old, new) == 1 for old in right for new in strange)


def _cuts_a_name(claim: str, correction: str, evidence: str) -> bool:
    """As in "It stars Park", where the source only ever says "Park Hae-jin" or "Sydney Park"."""
    new, stated = names(correction), names(evidence)
    strangers = [parts for parts in map(str.split, stated) if not any(part in claim for part in parts)]
    return any(name in parts for name in new - stated for parts in strangers)


def _keeps_quotations(claim: str, correction: str, evidence: str) -> bool:
    """Words in quotation marks stay as they are, and all of them, unless the source quotes the new ones."""
    old, new, sourced = map(_quotations, (claim, correction, evidence))
    return len(old) == len(new) and all(
        after == before or (after not in before and any(after in whole for whole in sourced))
        for before, after in zip(old, new, strict=True)
    )


def _quotations(text: str) -> list[str]:
    """Each as its words, with a space on both sides of every one."""
    cleaned = clean_text(text)
    found = (_words(span.of(cleaned).strip("‘’'")) for span in quotations(cleaned))
    return [f" {' '.join(word.key for word in words)} " for words in found]
