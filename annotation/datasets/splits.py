"""Train, dev and test splits in which no source article is in two."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import StrEnum
from random import Random
from typing import NamedTuple

SPLITS = ("train", "dev", "test")


class Balance(StrEnum):
    STRATIFIED = "stratified"  # each split has the labels in the proportions of the whole
    UNIFORM = "uniform"  # dev and test have equally many of each, as FEVER's do


class Plan(NamedTuple):
    split_of: dict[str, int]  # by article
    room: list[Counter[str]]  # how many rows of each label a split takes. It cannot pass a surplus on without a leak


def plan(articles: Mapping[str, Counter[str]], shares: Sequence[int], balance: str, seed: int) -> Plan:
    """`articles` counts each one's rows by label. They are dealt in a seeded order, to where they are needed most."""
    totals: Counter[str] = Counter()
    for labels in articles.values():
        totals.update(labels)
    targets = _targets(totals, shares, balance)
    held, split_of = [Counter[str]() for _ in SPLITS], {}
    order = sorted(articles)
    Random(seed).shuffle(order)
    smallest = min(sum(target.values()) for target in targets if any(target.values())) if totals else 0
    # One that would swamp a split goes first, while there is room to make up for it. The rest keep their random order.
    for article in sorted(order, key=lambda one: -int(20 * articles[one].total() / smallest)):
        labels = articles[article]
        needs = [_need(labels, has, target) for has, target in zip(held, targets, strict=True)]
        split_of[article] = best = needs.index(max(needs))
        held[best].update(labels)
    if balance == Balance.UNIFORM:
        held[1:] = [Counter(dict.fromkeys(totals, min(has[label] for label in totals))) for has in held[1:] if totals]
    return Plan(split_of, held)


def _targets(totals: Counter[str], shares: Sequence[int], balance: str) -> list[dict[str, float]]:
    targets = [{label: count * share / 100 for label, count in totals.items()} for share in shares]
    if balance == Balance.STRATIFIED or not totals:
        return targets
    # Training keeps at least a third of the rarest label, unless it was meant to have less.
    available = min(totals.values()) * max(2 / 3, 1 - shares[0] / 100)
    scale = min(totals.total() / len(totals) / 100, available / max(1, sum(shares[1:])))
    even = [dict.fromkeys(totals, share * scale) for share in shares[1:]]
    return [{label: count - sum(one[label] for one in even) for label, count in totals.items()}, *even]


def _need(labels: Counter[str], held: Counter[str], target: Mapping[str, float]) -> float:
    """The share of its target that a split would still lack half-way through taking these rows."""
    if not all(target[label] > 0 for label in labels):
        return float("-inf")
    return sum(count * (1 - (held[label] + count / 2) / target[label]) for label, count in labels.items())
