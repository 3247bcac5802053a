"""Labelled claims, as training starts from them."""

from collections.abc import Iterable
from typing import NamedTuple

from factcheck.nlp.context import Context
from factcheck.nlp.inputs import Passage
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Label, Labelled
from factcheck.nlp.stages.select import select


class Example(NamedTuple):
    claim: str
    label: Label
    passages: tuple[Passage, ...]
    evidence: str  # what is read of the passages

    def against(self, passages: Iterable[Passage], label: Label) -> "Example":
        others = tuple(passages)
        return Example(self.claim, label, others, Context.whole(others).text)


def prepare(cases: Iterable[Labelled], models: Toolkit) -> list[Example]:
    """Clean and select each case's evidence just as the pipeline will."""
    chosen = ((select(case, models), label) for case, label, _ in cases)
    return [Example(one.claim, label, one.passages, one.context.text) for one, label in chosen if one.places]
