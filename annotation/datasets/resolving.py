"""A claim's labels as the label and evidence that a dataset gives it."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from annotation.labelling.resolution import Rule, Vote, counted, identity, merged, resolve
from factcheck.formats.datasets import EvidenceSet
from factcheck.formats.passages import passage_record
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Label

UNSETTLED = Label.NOT_ENOUGH_INFO.value


class Exclusion(StrEnum):
    """Why a claim is left out, in words for the dataset card."""

    UNLABELLED = "no label yet"
    CONFLICT = "labels in conflict"
    CONDITION = "its evidence rests on a condition that is not settled yet"
    WITHHELD = "flagged or dropped"
    NO_EVIDENCE = "no evidence, which this format needs"
    NO_TEXT = "its evidence points to passages that no corpus holds"


class Ruling(NamedTuple):
    label: str
    sets: Sequence[EvidenceSet]


def rulings(
    votes: Sequence[Vote], adjudicated: str, rule: Rule, conditions: Mapping[str, Ruling], *, doubled: bool = False
) -> list[Ruling] | Exclusion:
    """One ruling; or, for doubled conditions, a second that gives the partial evidence as not enough.

    `conditions` has the rulings of those that are settled, by their text. A supported one completes the sets that
    rest on it with each of its own. If all the evidence rests on conditions that failed, it settles nothing.
    """
    votes = counted(votes)
    if not (label := resolve([vote.value for vote in votes], adjudicated, rule)):
        return Exclusion.CONFLICT if votes else Exclusion.UNLABELLED
    agreeing = [(vote.details["evidence"], vote.details["condition"]) for vote in votes if vote.value == label]
    whole = merged(_completed(sets, condition, conditions, doubled) for sets, condition in agreeing)
    conditional = [(sets, condition) for sets, condition in agreeing if condition and sets]
    if not conditional or label == UNSETTLED:
        return [Ruling(label, whole)]
    enough = set(map(identity, whole))
    partial = Ruling(UNSETTLED, [one for one in merged(sets for sets, _ in conditional) if identity(one) not in enough])
    if whole:
        return [Ruling(label, whole), partial] if doubled and partial.sets else [Ruling(label, whole)]
    outcomes = [conditions.get(condition) for _, condition in conditional]
    return [partial] if all(one and one.label != Label.SUPPORTS for one in outcomes) else Exclusion.CONDITION


def _completed(
    sets: Sequence[EvidenceSet], condition: str, conditions: Mapping[str, Ruling], doubled: bool
) -> Sequence[EvidenceSet]:
    if not condition:
        return sets
    outcome = conditions.get(condition)
    proofs = list(outcome.sets) if outcome and outcome.label == Label.SUPPORTS else []
    proofs += [[passage_record(Passage(condition))]] * doubled
    return merged([[*passages, *(p for p in proof if p not in passages)]] for passages in sets for proof in proofs)
