"""From several people's labels to one."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum


class Rule(StrEnum):
    UNANIMOUS = "unanimous"
    MAJORITY = "majority"


def resolve(votes: Collection[str], adjudicated: str = "", rule: Rule = Rule.UNANIMOUS) -> str:
    """An adjudication wins. Otherwise every vote counts alike, and a conflict or a tie picks nothing."""
    if adjudicated or not votes:
        return adjudicated
    ((leader, count),) = Counter(votes).most_common(1)
    return leader if count == len(votes) or (rule == Rule.MAJORITY and 2 * count > len(votes)) else ""
