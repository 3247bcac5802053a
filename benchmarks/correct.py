"""Time `factcheck correct` and a baseline script as whole processes, one after the other, on the same claims.

python benchmarks/correct.py CLAIMS.jsonl BASELINE.py
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path


def measure(*arguments: str) -> dict[str, float]:
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *arguments], os.environ), 0)
    if status:
        sys.exit(f"{' '.join(arguments)} failed")
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"seconds": round(time.perf_counter() - started, 1), "peak_gb": round(peak_bytes / 1e9, 2)}


def main(claims: str, baseline: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        ours = measure("-m", "factcheck", "correct", claims, "--output", str(Path(folder, "ours.jsonl")))
        theirs = measure(baseline, claims, str(Path(folder, "baseline.jsonl")))
    print(json.dumps({"factcheck": ours, "baseline": theirs, "ratio": round(theirs["seconds"] / ours["seconds"], 2)}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
