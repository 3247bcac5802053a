"""The project's goals, each held against the worst of the timings that bear on it."""

from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.speed.baselines import LABEL_STUDIO, THESIS, Row
from benchmarks.speed.public import SAMPLE

OURS = ("page", "API", "command", "library")
MILLION = 1_000_000


class Goal(NamedTuple):
    name: str
    wanted: float
    measured: float | None  # none if its suite or its baseline did not run
    is_ceiling: bool

    @property
    def outcome(self) -> str:
        if self.measured is None:
            return "not measured"
        return (
            "met" if (self.measured <= self.wanted if self.is_ceiling else self.measured >= self.wanted) else "MISSED"
        )


def goals(rows: list[Row]) -> Iterator[Goal]:
    def of(measure: str, feature: str, size: int, *interfaces: str) -> list[float]:
        chosen = (row for row in rows if (row["feature"], row["size"]) == (feature, size))
        return [row[measure] for row in chosen if row["interface"] in (interfaces or OURS)]

    def at_most(name: str, wanted: float, values: list[float]) -> Goal:
        return Goal(name, wanted, max(values, default=None), is_ceiling=True)

    def times(name: str, wanted: float, ours: list[float], theirs: list[float]) -> Goal:
        return Goal(name, wanted, min(ours) / max(theirs) if ours and theirs else None, is_ceiling=False)

    for wanted, interface, part in [(10, "library", "models loaded"), (6, "command", "whole process")]:
        ours, theirs = (of("rate", "check claims", SAMPLE, one) for one in (interface, f"{THESIS}, {part}"))
        yield times(f"Checking, {part}: times the thesis", wanted, ours, theirs)
    yield at_most("Checking: megabytes", 3_000, of("peak_mb", "check claims", SAMPLE, "command"))
    yield at_most("One claim: seconds", 1, of("median", "check one claim", 1))
    yield at_most("An article's first result: seconds", 3, of("median", "check an article, first result", 1_000))
    yield at_most("An article's last: seconds", 30, of("median", "check an article", 1_000))
    for feature, wanted in [("label and get the next", 5), ("export claims", 10), ("import claims", 2)]:
        theirs = of("rate", feature, 20_000, LABEL_STUDIO)
        for size in (20_000,) if feature.startswith("label") else (20_000, MILLION):
            name = f"{feature.capitalize()}, at {size:,}: times {LABEL_STUDIO}"
            yield times(name, wanted, of("rate", feature, size), theirs)
    for start, name, limit in [("/", "page or list", 0.2), ("dashboard ", "dashboard", 1)]:
        slowest = [row["p95"] for row in rows if row["feature"].startswith(start) and row["size"] >= MILLION]
        yield at_most(f"The slowest {name} at {MILLION:,}: seconds at p95", limit, slowest)
    yield at_most("--help: seconds", 0.5, of("median", "--help", 1))
    yield at_most("Restart to first page: seconds", 2, of("median", "restart to first page", 1))
