"""What kind of sentence is this? ClaimBuster's three classes, and where the lines are drawn."""

from enum import IntEnum
from typing import NamedTuple

# Near half of the best F1 on held-out debates, which is where F1 peaks for calibrated probabilities.
CHECK_WORTHY = 0.35
FACTUAL = 0.6


class Worth(IntEnum):
    NOT_A_FACT = -1  # an opinion, a question, a promise
    MINOR_FACT = 0  # true or false, but of little public interest
    CHECK_WORTHY = 1


class Worthiness(NamedTuple):
    minor: float
    major: float

    def score(self, *, in_article: bool) -> float:
        """A birth year in a debate is not worth a fact-check, but in one's own draft it has to be right."""
        return self.major + self.minor * in_article

    def is_check_worthy(self, *, in_article: bool) -> bool:
        return self.major >= CHECK_WORTHY or (in_article and self.score(in_article=True) >= FACTUAL)
