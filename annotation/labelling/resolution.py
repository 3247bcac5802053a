"""From several people's labels to one."""

import datetime
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from factcheck.formats.datasets import EvidenceSet


class Rule(StrEnum):
    UNANIMOUS = "unanimous"
    MAJORITY = "majority"


class Vote(NamedTuple):
    """A label. Its fields are the label's own, so that a query can give them."""

    value: str
    details: Mapping[str, Any]
    task: str = ""
    annotator_id: int | None = None
    outsider: str = ""
    withdrawn_at: datetime.datetime | None = None


def resolve(votes: Collection[str], adjudicated: str = "", rule: Rule = Rule.UNANIMOUS) -> str:
    """An adjudication wins. Otherwise every vote counts alike, and a conflict or a tie picks nothing."""
    if adjudicated or not votes:
        return adjudicated
    ((leader, count),) = Counter(votes).most_common(1)
    return leader if count == len(votes) or (rule == Rule.MAJORITY and 2 * count > len(votes)) else ""


def counted(votes: Sequence[Vote]) -> Sequence[Vote]:
    """An imported dataset's label stands for the imported votes that it was resolved from."""
    if all(vote.annotator_id or vote.outsider for vote in votes):
        return votes
    return [vote for vote in votes if not vote.outsider]


def merged(evidence: Iterable[Sequence[EvidenceSet]]) -> list[EvidenceSet]:
    """Each label's sets, whole, less those that an earlier label gave. One passage may be in many."""
    sets: list[EvidenceSet] = []
    for given in evidence:
        earlier = set(map(identity, sets))
        sets += [passages for passages in given if identity(passages) not in earlier] if earlier else given
    return sets


def identity(passages: EvidenceSet) -> frozenset[object]:
    return frozenset((passage["page"], passage["line"], passage["text"]) for passage in passages)
