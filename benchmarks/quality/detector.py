"""`factcheck detect` beside sentence embeddings with logistic regression, on the debates that training holds out.

python -m benchmarks.quality.detector crowdsourced.csv    ClaimBuster's crowd-labelled sentences
"""

import csv
import json
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_fscore_support

from factcheck.nlp.config import Config
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.training.detector import HELD_OUT
from factcheck.nlp.worthiness import CHECK_WORTHY

Rows = Sequence[dict[str, str]]


def detected(rows: Rows) -> list[bool]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "sentences.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        command = [sys.executable, "-m", "factcheck", "detect", str(path), "--column", "Text"]
        output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line)["check_worthy"] for line in output.splitlines()]


def labels(rows: Rows) -> list[bool]:
    return [row["Verdict"] == "1" for row in rows]


def main(path: Path) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    unseen = set(sorted({row["File_id"] for row in rows})[HELD_OUT])
    training, tests = ([row for row in rows if (row["File_id"] in unseen) == held] for held in (False, True))

    def report(name: str, flagged: Sequence[bool]) -> None:
        precision, recall, f1, _ = precision_recall_fscore_support(labels(tests), flagged, average="binary")
        print(f"{name:50} F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}", flush=True)

    print(f"{len(tests):,} sentences of {len(unseen)} debates")
    report("factcheck detect", detected(tests))
    embedder = Toolkit(Config.from_environment()).embedder
    known, unknown = (embedder.embed([row["Text"] for row in part]) for part in (training, tests))
    plain = LogisticRegression(max_iter=1_000).fit(known, labels(training))
    balanced = LogisticRegression(max_iter=1_000, class_weight="balanced").fit(known, labels(training))
    report("Logistic regression", plain.predict(unknown))
    report("Logistic regression, classes weighted equally", balanced.predict(unknown))
    report(f"Logistic regression, threshold {CHECK_WORTHY}", plain.predict_proba(unknown)[:, 1] >= CHECK_WORTHY)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
