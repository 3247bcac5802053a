"""Run one suite at one size on a new desk, and print a JSON row for each timing.

python -m benchmarks.speed.suite NAME [--scale 10] [--data FOLDER]

With DATABASE_URL (an empty database) it runs on PostgreSQL.
"""

import argparse
import json
import os
import tempfile
from importlib import import_module
from pathlib import Path

import django

from benchmarks.speed.timing import Bench


def main(name: str, scale: int, data: Path | None) -> None:
    with tempfile.TemporaryDirectory(prefix="factcheck-bench-") as folder:
        os.environ.update(
            FACTCHECK_HOME=f"{folder}/home", FACTCHECK_LOG_LEVEL="WARNING", DJANGO_SETTINGS_MODULE="factcheck.settings"
        )
        django.setup()
        for one in import_module(f"benchmarks.speed.suites.{name}").run(Bench(Path(folder), data, scale)):
            row = {"feature": one.feature, "interface": one.interface, "size": one.size, "rate": one.rate}
            print(json.dumps(row | {"median": one.median, "p95": one.p95, "peak_mb": one.took.peak_mb}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name")
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--data", type=Path)
    main(**vars(parser.parse_args()))
