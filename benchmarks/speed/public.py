"""The parts of the public data that are timed. None of them was tuned on."""

import csv
import json
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.planting import make_trial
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


def news(bench: Bench, words: int, count: int) -> tuple[list[str], list[dict[str, str]]]:
    """Drafts of that many words, run together from stories with errors planted, and a corpus.

    It holds those stories as published, less a third of their paragraphs, among the rest of the year's.
    """
    stories, drafts, random = table(bench, NEWS), [""], Random(0)
    for story in stories[FIRST_ARTICLE:]:
        draft, story["text"], _ = make_trial(story["text"], random)
        for paragraph in draft.split("\n\n"):
            drafts[-1] += f"{paragraph}\n\n"
            drafts += [""] * (len(drafts[-1].split()) >= words)
    return drafts[:count], stories
