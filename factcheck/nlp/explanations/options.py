"""The choices that a page or a command offers. Importing them loads no model."""

from enum import StrEnum

MOST_SENTENCES = 5


class Selector(StrEnum):
    UNSUPERVISED = "unsupervised"
    SUPERVISED = "supervised"
    LEAD = "lead"  # the first sentences: the baseline, and right for evidence that is already best first
