"""Examples for the verifier that labelled claims lack, made by changing their evidence or a detail."""

import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from factcheck.nlp.edits import substitute
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.keywords import KeywordIndex
from factcheck.nlp.results import Label, Labelled
from factcheck.nlp.training.corruption import Corrupter
from factcheck.nlp.training.examples import Example
from factcheck.nlp.words import content_stems

CLOSING_DETAIL = re.compile(r" (?:in|with|at|for|by|on|during|after) (?:\S+ ){0,3}\S+\.$")
HITS_READ = 12


class Pool:
    """Every passage that the claims cite, to search among."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages, self.index = list(dict.fromkeys(passages)), KeywordIndex()
        self.index.update(enumerate(f"{passage.title} {passage.text}" for passage in self.passages))

    def closest(self, claim: str, count: int) -> list[Passage]:
        return [self.passages[key] for key in self.index.search(claim, count)]


def with_simulated_evidence(rows: Sequence[Labelled]) -> Sequence[Labelled]:
    """Datasets often give an unsettled claim no evidence. It gets the closest passage, which did not settle it."""

    def lacks(row: Labelled) -> bool:
        return row.label is Label.NOT_ENOUGH_INFO and not row.case.evidence

    if not any(map(lacks, rows)):
        return rows
    pool = Pool(passage for row in rows for passage in row.case.evidence)
    return [
        row._replace(case=Case(row.case.claim, tuple(pool.closest(row.case.claim, 1)))) if lacks(row) else row
        for row in rows
    ]


class Varier:
    """For English claims."""

    def __init__(self, examples: Sequence[Example], random: Random) -> None:
        self.random, self.corrupter = random, Corrupter((example.claim for example in examples), random)
        self.details = [match[0] for example in examples if (match := CLOSING_DETAIL.search(example.claim))]
        self.pool = Pool(passage for example in examples for passage in example.passages)

    def varied(self, example: Example) -> Iterator[Example]:
        """The example in some form, and perhaps its opposite: pairs teach that the evidence decides, not the claim."""
        if example.label is Label.NOT_ENOUGH_INFO:
            yield example
            return
        draw, strays = self.random.random(), self._strays(example)
        if strays and draw < 0.45:
            # With strays on both sides, their mere presence says nothing.
            mixed = [*example.passages, *strays[: self.random.randint(1, 2)]]
            yield example.against(self.random.sample(mixed, len(mixed)), example.label)
        else:
            yield example
        if strays and 0.2 < draw < 0.6:
            yield example.against(strays[: self.random.randint(1, 3)], Label.NOT_ENOUGH_INFO)
        elif example.label is Label.SUPPORTS and draw > 0.6:
            yield from self._with_unstated_detail(example) if draw > 0.85 else self._with_changed_evidence(example)

    def _strays(self, example: Example) -> list[Passage]:
        """What a search for the claim finds that does not touch the point at issue."""
        subject = content_stems(" ".join(passage.title for passage in example.passages))
        claimed, stated = content_stems(example.claim) - subject, content_stems(example.evidence) - subject
        point = claimed & stated if example.label is Label.SUPPORTS else claimed

        def is_stray(passage: Passage) -> bool:
            stems = content_stems(passage.text) - subject
            return 2 * len(point & stems) < len(point) and 4 * len(stated & stems) < min(len(stated), len(stems))

        return list(filter(is_stray, self.pool.closest(example.claim, HITS_READ)))

    def _with_unstated_detail(self, example: Example) -> Iterator[Example]:
        if self.details and not CLOSING_DETAIL.search(example.claim):
            detail = self.random.choice(self.details)
            if not content_stems(detail) & content_stems(f"{example.claim} {example.evidence}"):
                yield example._replace(claim=example.claim.removesuffix(".") + detail, label=Label.NOT_ENOUGH_INFO)

    def _with_changed_evidence(self, example: Example) -> Iterator[Example]:
        """Only names and numbers: another common word is too often no contradiction."""
        change = self.corrupter.changed_evidence(example.claim, example.evidence)
        if change and change.slot.kind != "word":
            yield example._replace(evidence=change.evidence, label=Label.REFUTES)
            claim = substitute(example.claim, change.slot.span, change.filler)
            yield example._replace(claim=claim, evidence=change.evidence)
