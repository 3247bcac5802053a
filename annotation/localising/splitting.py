"""Seeded splits of a carried dataset, and how much they leak."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from annotation.datasets.options import Options
from annotation.datasets.splits import SPLITS, plan
from annotation.localising.carrying import Carried

Splits = dict[str, list[Carried]]


class Leakage(NamedTuple):
    citing: int  # claims that cite any page
    leaked: int  # those that share one with a training claim


def split(claims: Sequence[Carried], options: Options, *, by_page: bool) -> Splits:
    """By page, claims that first cite the same page go together. What dev and test have no room for is trained on."""

    def group(claim: Carried) -> str:
        return f"page {claim.pages[0]}" if by_page and claim.pages else f"claim {claim.original.id}"

    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for claim in claims:
        groups[group(claim)][claim.label] += 1
    split_of, room = plan(groups, options.shares, options.splits, options.seed)
    splits: Splits = {name: [] for name in SPLITS}
    for claim in claims:
        wanted = split_of[group(claim)]
        room[wanted][claim.label] -= 1
        splits[SPLITS[wanted if room[wanted][claim.label] >= 0 else 0]].append(claim)
    return splits


def leakage(splits: Splits) -> dict[str, Leakage]:
    seen = {page for claim in splits[SPLITS[0]] for page in claim.pages}
    cited = {name: [claim.pages for claim in splits[name] if claim.pages] for name in SPLITS[1:]}
    return {name: Leakage(len(rows), sum(not seen.isdisjoint(pages) for pages in rows)) for name, rows in cited.items()}
