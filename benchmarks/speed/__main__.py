"""Time every feature through each interface, at a usual size and at ten times that, beside the baselines. Linux only.

Whatever lacks its data or its script is left out, and its goals are shown as not measured.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tabulate import tabulate

from benchmarks.speed import baselines
from benchmarks.speed.baselines import Row
from benchmarks.speed.goals import goals

# The scales of each suite. Those above ten make a million claims.
SUITES = {
    "startup": [1],
    "checking": [1, 10],
    "articles": [1, 10],
    "commands": [1, 10],
    "training": [1, 10],
    "labelling": [1, 10],
    "transfer": [1, 10, 50],
    "datasets": [1, 10],
    "pages": [1, 10, 100],
}
NEED_DATA = {"checking", "articles", "commands", "training"}
COLUMNS = {
    "feature": "Feature",
    "interface": "Through",
    "size": "Size",
    "median": "Median, s",
    "p95": "p95, s",
    "rate": "A second",
    "peak_mb": "Peak, MB",
}


class Part(NamedTuple):
    title: str
    rows: list[Row]
    has_failed: bool = False


def measure(given: argparse.Namespace, folder: Path) -> Iterator[Part]:
    if given.thesis and given.data:
        yield Part("The thesis", baselines.thesis(given.thesis, given.data, folder))
    if given.label_studio:
        script, executable = given.label_studio
        yield Part("Label Studio", baselines.label_studio(script, executable, folder))
    for name, _, scale in (choice.partition(":") for choice in given.suites or SUITES):
        if name in NEED_DATA and not given.data and not scale:
            continue
        for times in [int(scale)] if scale else SUITES[name]:
            command = [sys.executable, "-m", "benchmarks.speed.suite", name, f"--scale={times}"]
            done = subprocess.run(command + [f"--data={given.data}"] * bool(given.data), stdout=subprocess.PIPE)
            yield Part(f"{name}, scale {times}", list(map(json.loads, done.stdout.splitlines())), done.returncode != 0)


def main(given: argparse.Namespace) -> None:
    rows, failed = list[Row](), list[str]()
    with tempfile.TemporaryDirectory(prefix="factcheck-bench-") as folder:
        for title, found, has_failed in measure(given, Path(folder)):
            cells = [[row[key] for key in COLUMNS] for row in found]
            table = tabulate(cells, list(COLUMNS.values()), floatfmt=("", "", "", ".3f", ".3f", ",.1f"), intfmt=",")
            print(f"\n## {title}\n\n{table}", flush=True)
            rows += found
            failed += [title] * has_failed
            if given.output:
                given.output.write_text(json.dumps(rows, indent=1))
    summary = [(goal.name, goal.wanted, goal.measured, goal.outcome) for goal in goals(rows)]
    print(f"\n## Goals\n\n{tabulate(summary, ['Goal', 'Wanted', 'Measured', ''], floatfmt=('', 'g', '.2f'))}")
    if failed:
        sys.exit(f"These did not finish: {'; '.join(failed)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE[:SCALE]", help=f"by default all: {', '.join(SUITES)}")
    parser.add_argument("--data", type=Path, help="the folder of public data that docs/speed.md describes")
    parser.add_argument("--thesis", type=Path, metavar="SCRIPT", help="thesis_baseline.py")
    parser.add_argument("--label-studio", type=Path, nargs=2, metavar=("SCRIPT", "EXECUTABLE"))
    parser.add_argument("--output", type=Path, help="every timing, as JSON")
    arguments = parser.parse_args()
    if unknown := {choice.partition(":")[0] for choice in arguments.suites} - SUITES.keys():
        parser.error(f"There is no suite {unknown.pop()}.")
    main(arguments)
