"""Labelled claims, as training starts from them."""

from collections.abc import Iterable
from typing import NamedTuple

from factcheck.nlp.cleaning import clean_passage, clean_text
from factcheck.nlp.context import Context
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Label, Labelled

LONGEST_EVIDENCE = 700  # characters; longer examples cost more time than they teach


class Example(NamedTuple):
    claim: str
    label: Label
    passages: tuple[Passage, ...]
    evidence: str


def prepare(cases: Iterable[Labelled]) -> list[Example]:
    """Clean each case just as the pipeline will."""
    examples = []
    for case, label, _ in cases:
        passages = tuple(map(clean_passage, case.evidence))
        evidence = Context.whole(passages).text
        if 0 < len(evidence) <= LONGEST_EVIDENCE:
            examples.append(Example(clean_text(case.claim), label, passages, evidence))
    return examples
