"""Run the two scripts that the desk is measured against. The project holds neither."""

import json
import sys
from pathlib import Path
from typing import Any

from benchmarks.speed import files, public
from benchmarks.speed.timing import MEGABYTE, timed_process

Row = dict[str, Any]
THESIS, LABEL_STUDIO = "thesis", "Label Studio"


def thesis(script: Path, data: Path, folder: Path) -> list[Row]:
    source = files.write_rows(folder / "claims.jsonl", public.claims(data / public.FEVER, public.SAMPLE))
    took = timed_process(sys.executable, script, source, folder / "thesis.jsonl", output=folder / "thesis.json")
    working = json.loads((folder / "thesis.json").read_text())["seconds_per_claim"] * public.SAMPLE
    return [
        _row("check claims", f"{THESIS}, whole process", public.SAMPLE, took.seconds[0], took.peak_mb),
        _row("check claims", f"{THESIS}, models loaded", public.SAMPLE, working, took.peak_mb),
    ]


def label_studio(script: Path, executable: Path, folder: Path) -> list[Row]:
    timed_process(sys.executable, script, executable, output=folder / "label-studio.json")
    report = json.loads((folder / "label-studio.json").read_text())

    def peak(part: str) -> int:
        return int(report[part]["peak_rss_mib"] * 2**20 / MEGABYTE)

    def bulk(feature: str, part: str) -> Row:
        return _row(feature, LABEL_STUDIO, report[part]["rows"], report[part]["wall_s"], peak(part))

    people, size = report["concurrent"], report["import_json"]["rows"]
    wait = (people["next_task"]["p50_ms"] + people["submit"]["p50_ms"]) / 1000
    restart = report["restart"]["first_page_s"]
    return [
        bulk("import claims", "import_json"),
        bulk("export claims", "export_json"),
        _row("label and get the next", LABEL_STUDIO, size, wait, peak("concurrent"))
        | {"rate": people["annotations_per_s"]},
        _row("restart to first page", LABEL_STUDIO, 1, restart, peak("restart")) | {"rate": None},
    ]


def _row(feature: str, interface: str, size: int, seconds: float, peak_mb: int | None) -> Row:
    row = {"feature": feature, "interface": interface, "size": size, "rate": size / seconds}
    return row | {"median": seconds, "p95": None, "peak_mb": peak_mb}
