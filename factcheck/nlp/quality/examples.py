"""Labelled questions, and which of them are kept for judging."""

from collections import Counter
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.quality.features import Features
from factcheck.nlp.results import Label

HELD_OUT_SHARE = 0.2
FOLDS = 3
FEWEST_TO_TRAIN, FEWEST_TO_JUDGE = 20, 10
GOOD_OUTCOMES = {Label.SUPPORTS: True, Label.REFUTES: False}  # as in the thesis, an unsettled one teaches nothing


class Example(NamedTuple):
    features: Features
    good: bool
    claim: str  # a claim's questions always stay on one side of a split
    weight: float = 1.0


def is_held_out(claim: str) -> bool:
    """Fixed by the claim's words, so that no version ever trains on a claim that judges another."""
    digest = blake2b(" ".join(claim.lower().split()).encode(), digest_size=2).digest()
    return int.from_bytes(digest) < HELD_OUT_SHARE * 2**16


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those to judge on."""
    return [e for e in examples if not is_held_out(e.claim)], [e for e in examples if is_held_out(e.claim)]


def require_enough(training: Sequence[Example], held_out: Sequence[Example]) -> None:
    if len(training) < FEWEST_TO_TRAIN or len(held_out) < FEWEST_TO_JUDGE:
        raise TooLittleData(
            f"Too few labelled questions: {len(training):,} to train on and {len(held_out):,} on held-out claims. "
            f"It takes at least {FEWEST_TO_TRAIN} and {FEWEST_TO_JUDGE}."
        )
    for examples, fewest, purpose in [(training, FOLDS, "to train on"), (held_out, 1, "on held-out claims")]:
        claims = Counter(good for good, _ in {(example.good, example.claim) for example in examples})
        for good, word in [(True, "good"), (False, "bad")]:
            if claims[good] < fewest:
                raise TooLittleData(
                    f"Among the questions {purpose}, {'only a few are' if claims[good] else 'none is'} labelled "
                    f"{word}. It takes both good and bad ones."
                )
