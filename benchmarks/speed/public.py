"""The parts of the public data that are timed. None of them was tuned on."""

import csv
import json
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.speed.timing import Bench

FEVER, NEWS = "claims/fever.jsonl", "news/wikinews_2019.csv"
FIRST_CLAIM, FIRST_ARTICLE = 6_000, 100
SAMPLE = 200  # claims, on which the baseline is timed too


def claims(file: Path, count: int, skip: int = 0) -> list[dict[str, Any]]:
    with file.open() as lines:
        return list(map(json.loads, islice(lines, FIRST_CLAIM + skip, FIRST_CLAIM + skip + count)))


def table(bench: Bench, name: str) -> list[dict[str, str]]:
    with bench.public(name).open(newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if name.endswith(".tsv") else ","))


def drafts(bench: Bench, words: int, count: int) -> list[str]:
    """News stories, run together until each draft has that many words."""
    stories = table(bench, NEWS)[FIRST_ARTICLE:]
    paragraphs = (part for story in stories for part in story["text"].split("\n")[1:] if part.strip())
    found = []
    for _ in range(count):
        draft = ""
        while len(draft.split()) < words:
            draft += f"{next(paragraphs).strip()}\n\n"
        found.append(draft)
    return found
