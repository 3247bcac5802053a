"""How far annotators agree. A figure that the labels cannot give is None, never 0."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import krippendorff
import numpy as np
from numpy.typing import NDArray
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from factcheck.accounts.errors import Refusal

Table = NDArray[np.float64]
Vote = tuple[Hashable, str, str]  # item, annotator and label; oldest first
Interval = tuple[float, float] | None
MOST_KINDS_OF_LABEL = 30
MOST_LABELS_PER_ITEM = 500
RESAMPLES, LARGEST_RESAMPLE = 200, 2_000


@dataclass(frozen=True)
class Part:
    """Agreement within the pairs of labels that one label, one annotator or two annotators are part of."""

    names: tuple[str, ...]
    pairs: int
    percent_agreement: float | None
    cohen_kappa: float | None


@dataclass(frozen=True)
class Agreement:
    items: int
    labels: int
    annotators: int
    pairs: int
    percent_agreement: float | None
    cohen_kappa: float | None
    krippendorff_alpha: float | None
    fleiss_kappa: dict[str, float | None]  # by the number of labels on an item
    coverage: dict[str, float]  # the share of items that have each number of labels
    intervals: dict[str, Interval]  # 95%
    confusion: dict[str, dict[str, int]]  # each pair counts once from either side
    by_label: list[Part]
    by_annotator: list[Part]
    by_pair: list[Part]


@dataclass(frozen=True)
class Summary:
    pairs: int
    percent_agreement: float | None
    cohen_kappa: float | None
    krippendorff_alpha: float | None


def summarise(votes: Iterable[Vote]) -> Summary:
    """The headline figures of `measure`, in a fraction of its time."""
    items, kinds = _by_item(votes)
    sample = _Sample(Counter(tuple(given.values()) for given in items.values() if len(given) > 1), kinds)
    pooled = sample.pair_table(sample.everything)
    return Summary(int(pooled.sum()), _percent(pooled), _cohen(pooled), _alpha(sample.counts[sample.everything]))


def _by_item(votes: Iterable[Vote]) -> tuple[dict[Hashable, dict[str, str]], list[str]]:
    """Each annotator's first label on an item is the one counted."""
    items: dict[Hashable, dict[str, str]] = defaultdict(dict)
    for item, annotator, label in votes:
        items[item].setdefault(annotator, label)
    kinds = sorted({label for given in items.values() for label in given.values()})
    if len(kinds) > MOST_KINDS_OF_LABEL:
        raise Refusal(f"There are {len(kinds):,} different labels, and the limit is {MOST_KINDS_OF_LABEL}.")
    if any(len(given) > MOST_LABELS_PER_ITEM for given in items.values()):
        raise Refusal(f"An item has more labels than the limit of {MOST_LABELS_PER_ITEM}.")
    return items, kinds


def measure(votes: Iterable[Vote]) -> Agreement:
    items, kinds = _by_item(votes)
    shared = [given for given in items.values() if len(given) > 1]
    sample = _Sample(Counter(tuple(given.values()) for given in shared), kinds)
    sizes = Counter(map(len, shared))
    pooled = sample.pair_table(sample.everything)
    statistics: dict[str, Callable[[NDArray[np.intp]], float | None]] = {
        "percent_agreement": lambda chosen: _percent(sample.pair_table(chosen)),
        "cohen_kappa": lambda chosen: _cohen(sample.pair_table(chosen)),
        "krippendorff_alpha": lambda chosen: _alpha(sample.counts[chosen]),
    }
    intervals = {name: _interval(statistic, sample.everything) for name, statistic in statistics.items()}
    for size in sorted(sizes):
        intervals[f"fleiss_kappa_{size}"] = _interval(sample.fleiss, sample.having(size))
    between = _tables_between(shared, kinds)
    against_others: dict[str, Table] = defaultdict(lambda: np.zeros_like(pooled))
    for (first, second), table in between.items():
        against_others[first] += table
        against_others[second] += table.T
    return Agreement(
        items=len(items),
        labels=sum(map(len, items.values())),
        annotators=len({annotator for given in items.values() for annotator in given}),
        pairs=int(pooled.sum()),
        percent_agreement=_percent(pooled),
        cohen_kappa=_cohen(pooled),
        krippendorff_alpha=_alpha(sample.counts[sample.everything]),
        fleiss_kappa={str(size): sample.fleiss(sample.having(size)) for size in sorted(sizes)},
        coverage={str(size): sizes[size] / len(items) for size in sorted(sizes)},
        intervals=intervals,
        confusion={
            kind: dict(zip(kinds, map(int, row), strict=True))
            for kind, row in zip(kinds, pooled + pooled.T, strict=True)
        },
        by_label=[_of_label(kind, index, pooled) for index, kind in enumerate(kinds)],
        by_annotator=[_part((name,), table) for name, table in sorted(against_others.items())],
        by_pair=sorted((_part(*entry) for entry in between.items()), key=lambda part: (-part.pairs, part.names)),
    )


class _Sample:
    """The items with two labels or more. Items that got the same labels share a row, however many there are."""

    def __init__(self, patterns: Counter[tuple[str, ...]], kinds: Sequence[str]) -> None:
        self.counts = np.zeros((len(patterns), len(kinds)))
        self.tables = np.zeros((len(patterns), len(kinds), len(kinds)))
        for row, labels in enumerate(patterns):
            for column in map(kinds.index, labels):
                self.tables[row, :, column] += self.counts[row]  # it pairs with each earlier label
                self.counts[row, column] += 1
        self.everything = np.repeat(np.arange(len(patterns)), list(patterns.values()) or 0)

    def having(self, size: int) -> NDArray[np.intp]:
        rows: NDArray[np.intp] = self.everything[self.counts.sum(axis=1)[self.everything] == size]
        return rows

    def pair_table(self, chosen: NDArray[np.intp]) -> Table:
        return np.tensordot(np.bincount(chosen, minlength=len(self.tables)), self.tables, axes=1)

    def fleiss(self, chosen: NDArray[np.intp]) -> float | None:
        return float(fleiss_kappa(self.counts[chosen])) if _varies(self.counts[chosen]) else None


def _tables_between(items: Iterable[dict[str, str]], kinds: Sequence[str]) -> dict[tuple[str, ...], Table]:
    tables: dict[tuple[str, ...], Table] = defaultdict(lambda: np.zeros((len(kinds), len(kinds))))
    pairs = Counter(pair for given in items for pair in combinations(sorted(given.items()), 2))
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


def _varies(table: Table) -> bool:
    """Where everyone always picks one label, chance explains everything, and no kappa or alpha exists."""
    return int(np.count_nonzero(table.sum(axis=0))) > 1


def _percent(table: Table) -> float | None:
    return float(table.trace() / table.sum()) if table.any() else None


def _cohen(table: Table) -> float | None:
    return float(cohens_kappa(table, return_results=False)) if _varies(table + table.T) else None


def _alpha(counts: Table) -> float | None:
    return float(krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")) if _varies(counts) else None


def _interval(statistic: Callable[[NDArray[np.intp]], float | None], items: NDArray[np.intp]) -> Interval:
    """A seeded bootstrap over items. Resamples of a large set are smaller than it, and their spread is scaled down."""
    whole = statistic(items)
    if whole is None or len(items) < 2:
        return None
    size, random = min(len(items), LARGEST_RESAMPLE), np.random.default_rng(0)
    values = [value for _ in range(RESAMPLES) if (value := statistic(random.choice(items, size))) is not None]
    low, high = whole + (np.percentile(values, [2.5, 97.5]) - whole) * np.sqrt(size / len(items))
    return float(low), float(high)
