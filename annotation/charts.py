"""A chart is a table of figures: the page holds the table, and static/charts.js draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float]]
    kind: str = "bar"  # or "stacked", or "line"

    @property
    def rows(self) -> list[tuple[str, list[float]]]:
        return [(label, [values[index] for values in self.series.values()]) for index, label in enumerate(self.labels)]
