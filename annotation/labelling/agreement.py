"""How far annotators agree. A figure that the labels cannot give is None, never 0.

Items that got the same labels are counted, not listed. statsmodels and krippendorff take no such weights, and loading
and running them would use up the dashboard's one second. So the formulas are here, and tests hold them to those two.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from factcheck.accounts.errors import Refusal

Table = NDArray[np.float64]
Vote = tuple[Hashable, str, str]  # item, annotator and label; oldest first
Answers = Mapping[tuple[tuple[str, str], ...], int]  # how many items got these annotators and labels, oldest first
Patterns = Mapping[Sequence[str], int]  # likewise, with the labels alone
Interval = tuple[float, float] | None
MOST_KINDS_OF_LABEL = 30
MOST_LABELS_PER_ITEM = 500
RESAMPLES = 200


@dataclass(frozen=True)
class Part:
    """Agreement within the pairs of labels that one label, one annotator or two annotators are part of."""

    names: tuple[str, ...]
    pairs: int
    percent_agreement: float | None
    cohen_kappa: float | None


@dataclass(frozen=True)
class Summary:
    pairs: int
    percent_agreement: float | None
    cohen_kappa: float | None
    krippendorff_alpha: float | None


@dataclass(frozen=True)
class Overall(Summary):
    items: int
    labels: int
    fleiss_kappa: dict[str, float | None]  # by the number of labels on an item
    coverage: dict[str, float]  # the share of items that have each number of labels
    intervals: dict[str, Interval]  # 95%


@dataclass(frozen=True)
class Agreement(Overall):
    annotators: int
    confusion: dict[str, dict[str, int]]  # each pair counts once from either side
    by_label: list[Part]
    by_annotator: list[Part]
    by_pair: list[Part]


def summarise(patterns: Patterns) -> Summary:
    sample = _Sample(patterns)
    pooled = sample.pair_table(sample.weights)
    return Summary(int(pooled.sum()), _percent(pooled), _cohen(pooled), sample.alpha(sample.weights))


def overall(patterns: Patterns) -> Overall:
    sample, items = _Sample(patterns), sum(patterns.values())
    by_size = {str(int(size)): sample.weights * (sample.sizes == size) for size in np.unique(sample.sizes)}
    interval = partial(_interval, weights=sample.weights)
    return Overall(
        **vars(summarise(patterns)),
        items=items,
        labels=sum(len(labels) * count for labels, count in patterns.items()),
        fleiss_kappa={size: sample.fleiss(weights) for size, weights in by_size.items()},
        coverage={size: float(weights.sum() / items) for size, weights in by_size.items()},
        intervals={
            "percent_agreement": interval(lambda weights: _percent(sample.pair_table(weights))),
            "cohen_kappa": interval(lambda weights: _cohen(sample.pair_table(weights))),
            "krippendorff_alpha": interval(sample.alpha),
            **{f"fleiss_kappa_{size}": _interval(sample.fleiss, weights) for size, weights in by_size.items()},
        },
    )


def measure(votes: Iterable[Vote]) -> Agreement:
    """Each annotator's first label on an item is the one counted."""
    items: dict[Hashable, dict[str, str]] = defaultdict(dict)
    for item, annotator, label in votes:
        items[item].setdefault(annotator, label)
    return in_full(Counter(tuple(given.items()) for given in items.values()))


def in_full(answers: Answers) -> Agreement:
    patterns = Counter[Sequence[str]]()
    for given, count in answers.items():
        patterns[tuple(label for _, label in given)] += count
    sample = _Sample(patterns)
    kinds, pooled = sample.kinds, sample.pair_table(sample.weights)
    between = _tables_between(answers, kinds)
    against_others: dict[str, Table] = defaultdict(lambda: np.zeros_like(pooled))
    for (first, second), table in between.items():
        against_others[first] += table
        against_others[second] += table.T
    return Agreement(
        **vars(overall(patterns)),
        annotators=len({annotator for given in answers for annotator, _ in given}),
        confusion={
            kind: dict(zip(kinds, map(int, row), strict=True))
            for kind, row in zip(kinds, pooled + pooled.T, strict=True)
        },
        by_label=[_of_label(kind, index, pooled) for index, kind in enumerate(kinds)],
        by_annotator=[_part((name,), table) for name, table in sorted(against_others.items())],
        by_pair=sorted((_part(*entry) for entry in between.items()), key=lambda part: (-part.pairs, part.names)),
    )


class _Sample:
    """A row for each pattern of two labels or more. Its methods take the number of items that each row stands for."""

    def __init__(self, patterns: Patterns) -> None:
        self.kinds = kinds = sorted({label for labels in patterns for label in labels})
        if len(kinds) > MOST_KINDS_OF_LABEL:
            raise Refusal(f"There are {len(kinds):,} different labels, and the limit is {MOST_KINDS_OF_LABEL}.")
        if any(len(labels) > MOST_LABELS_PER_ITEM for labels in patterns):
            raise Refusal(f"An item has more labels than the limit of {MOST_LABELS_PER_ITEM}.")
        shared = sorted((labels for labels in patterns if len(labels) > 1), key=tuple)
        self.weights: Table = np.array([patterns[labels] for labels in shared], dtype=float)
        self.counts = np.zeros((len(shared), len(kinds)))
        self.tables = np.zeros((len(shared), len(kinds), len(kinds)))
        for row, labels in enumerate(shared):
            for column in map(kinds.index, labels):
                self.tables[row, :, column] += self.counts[row]  # it pairs with each earlier label
                self.counts[row, column] += 1
        self.sizes = self.counts.sum(axis=1)
        self.agreeing = self.tables.trace(axis1=1, axis2=2) / self.tables.sum(axis=(1, 2))  # of each row's pairs

    def pair_table(self, weights: Table) -> Table:
        return np.tensordot(weights, self.tables, axes=1)

    def fleiss(self, weights: Table) -> float | None:
        if not _varies(totals := weights @ self.counts):
            return None
        return _beyond_chance(np.average(self.agreeing, weights=weights), totals @ totals / totals.sum() ** 2)

    def alpha(self, weights: Table) -> float | None:
        if not _varies(totals := weights @ self.counts):
            return None
        chance = totals @ (totals - 1) / (totals.sum() * (totals.sum() - 1))
        return _beyond_chance(np.average(self.agreeing, weights=weights * self.sizes), chance)


def _tables_between(answers: Answers, kinds: Sequence[str]) -> dict[tuple[str, ...], Table]:
    tables: dict[tuple[str, ...], Table] = defaultdict(lambda: np.zeros((len(kinds), len(kinds))))
    pairs = Counter[tuple[tuple[str, str], tuple[str, str]]]()
    for given, count in answers.items():
        for pair in combinations(sorted(given), 2):
            pairs[pair] += count
    for ((first, one), (second, other)), count in pairs.items():
        tables[first, second][kinds.index(one), kinds.index(other)] += count
    return tables


def _part(names: tuple[str, ...], table: Table) -> Part:
    return Part(names, int(table.sum()), _percent(table), _cohen(table))


def _of_label(kind: str, index: int, pooled: Table) -> Part:
    """How often a colleague chose this label when someone did, and kappa for it against all the rest."""
    both, first, second = pooled[index, index], pooled[index].sum(), pooled[:, index].sum()
    table = np.array([[both, first - both], [second - both, pooled.sum() - first - second + both]])
    specific = float(2 * both / (first + second)) if first + second else None
    return Part((kind,), int(first + second - both), specific, _cohen(table))


def _varies(totals: Table) -> bool:
    """Where everyone always picks one label, chance explains everything, and no kappa or alpha exists."""
    return int(np.count_nonzero(totals)) > 1


def _beyond_chance(observed: float, chance: float) -> float:
    return float((observed - chance) / (1 - chance))


def _percent(table: Table) -> float | None:
    return float(table.trace() / table.sum()) if table.any() else None


def _cohen(table: Table) -> float | None:
    firsts, seconds, pairs = table.sum(axis=1), table.sum(axis=0), table.sum()
    return _beyond_chance(table.trace() / pairs, firsts @ seconds / pairs**2) if _varies(firsts + seconds) else None


def _interval(statistic: Callable[[Table], float | None], weights: Table) -> Interval:
    """A seeded bootstrap over items."""
    if statistic(weights) is None or weights.sum() < 2:
        return None
    resamples = np.random.default_rng(0).multinomial(int(weights.sum()), weights / weights.sum(), RESAMPLES)
    low, high = np.percentile([value for value in map(statistic, resamples) if value is not None], [2.5, 97.5])
    return float(low), float(high)
