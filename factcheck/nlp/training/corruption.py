"""Plant an error in a true sentence, of a kind that its evidence can mend."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from random import Random
from typing import NamedTuple

from factcheck.nlp.edits import substitute
from factcheck.nlp.results import Span
from factcheck.nlp.words import MONTHS, Token, content_stems, is_negated, stem, tokens

AUXILIARY = re.compile(r"\b(is|are|was|were|(?:has|have)(?= been| \w+ed\b))\b")
PAST_VERB = re.compile(r"(?<= )([a-z]{3,}ed|won|wrote|had|made|sang|became|began|left)\b")


class Slot(NamedTuple):
    """A name, a number or a common word, with what marks the phrases that could stand in its place."""

    text: str
    span: Span
    kind: str
    setting: tuple[object, ...]


class Change(NamedTuple):
    slot: Slot  # of the claim
    filler: str
    evidence: str  # with the filler in the slot's place


def slots(sentence: str) -> Iterator[Slot]:
    words = tokens(sentence)
    keys = ["", *("a" if word.key == "an" else word.key for word in words), ""]
    for kind, group in groupby(enumerate(words), key=lambda item: _kind(item[1])):
        if kind is None:
            continue
        run = [index for index, _ in group]
        whole = [(run[0], run[-1])] if kind == "name" or (kind == "word" and len(run) == 2) else []
        for first, last in whole + [(index, index) for index in run if kind != "name"]:
            if "-" in (keys[first], keys[last + 2]):
                continue
            span = Span(words[first].span.start, words[last].span.end)
            setting: tuple[object, ...] = (kind, len(span.of(sentence)))
            if kind == "name":
                setting = (kind, keys[first], first == last)
            elif kind == "word":
                setting = (kind, keys[first], keys[last + 2], keys[last + 1].endswith("s"))
            elif kind in ("month", "spelled number"):
                setting = (kind, keys[first + 1].endswith(("st", "nd", "rd", "th")) and kind != "month")
            yield Slot(span.of(sentence), span, kind, setting)


def _kind(word: Token) -> str | None:
    if word.text in MONTHS:
        return "month"
    if word.number:
        return "spelled number" if word.text.isalpha() else "number"
    if not word.is_content:
        return None
    return "name" if word.text[0].isupper() else "word"


class Corrupter:
    """Draws its errors from what stands in the same setting in other claims, so that they read naturally."""

    def __init__(self, claims: Iterable[str], random: Random) -> None:
        self.random = random
        self.fillers: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for claim in claims:
            for slot in slots(claim):
                self.fillers[slot.setting].append(slot.text)

    def swap(self, claim: str, evidence: str) -> tuple[Slot, str] | None:
        """A slot that the evidence states, and something else to put there."""
        stated = content_stems(evidence)
        # Writers seldom get their subject wrong.
        subject = content_stems(evidence.partition(":")[0]) if self.random.random() < 0.9 else set()
        choices = [
            slot
            for slot in slots(claim)
            if {stem(word) for word in tokens(slot.text)} <= stated and not content_stems(slot.text) & subject
        ]
        if not choices:
            return None
        slot = self.random.choices(choices, [1 if slot.kind == "word" else 3 for slot in choices])[0]
        # The hardest errors borrow another name or number from the evidence itself.
        nearby = [
            other.text
            for other in slots(evidence)
            if other.kind == slot.kind != "word" and (" " in other.text) == (" " in slot.text)
            if other.kind != "number" or other.setting == slot.setting
        ]
        pool = nearby if self.random.random() < 0.2 else self.fillers[slot.setting]
        present = content_stems(claim)
        fillers = [text for text in self.random.sample(pool, min(8, len(pool))) if not content_stems(text) & present]
        return (slot, fillers[0]) if fillers else None

    def swapped(self, claim: str, evidence: str) -> str | None:
        swap = self.swap(claim, evidence)
        return substitute(claim, swap[0].span, swap[1]) if swap else None

    def changed_evidence(self, claim: str, evidence: str) -> Change | None:
        """Change the evidence and not the claim, so that a model follows its source over what it remembers."""
        if swap := self.swap(claim, evidence):
            slot, filler = swap
            if len(found := list(re.finditer(rf"\b{re.escape(slot.text)}\b", evidence))) == 1:
                return Change(slot, filler, substitute(evidence, Span(*found[0].span()), filler))
        return None

    def negated(self, claim: str) -> str | None:
        if is_negated(claim):
            return None
        if AUXILIARY.search(claim):
            return AUXILIARY.sub(self.random.choice([r"\1 not"] * 4 + [r"\1n't"]), claim, count=1)
        return PAST_VERB.sub(r"never \1", claim, count=1) if PAST_VERB.search(claim) else None

    def restricted(self, claim: str) -> str | None:
        word = self.random.choice(["only"] * 4 + ["exclusively", "solely"])
        if AUXILIARY.search(claim):
            return AUXILIARY.sub(rf"\1 {word}", claim, count=1)
        return PAST_VERB.sub(rf"{word} \1", claim, count=1) if PAST_VERB.search(claim) else None
