"""How verdicts fare on claims that take arithmetic, with and without the stage that does it.

python -m benchmarks.quality.arithmetic CLAIMS.jsonl [--claims 120]

Each is a sentence of the file's evidence, with its figure or year turned into a close bound, a period or another unit.
"""

import argparse
import json
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from unittest.mock import patch

from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.results import Label

YEAR = re.compile(r"(?<= )in (19\d\d|200\d)(?=[ .,])")
CONVERSIONS = {
    **dict.fromkeys(["km", "kilometres", "kilometers"], ("miles", 0.6214)),
    **dict.fromkeys(["miles", "mi"], ("km", 1.609)),
    **dict.fromkeys(["m", "metres", "meters"], ("feet", 3.281)),
    **dict.fromkeys(["feet", "ft"], ("metres", 0.3048)),
    "years": ("months", 12),
}
MEASURE = re.compile(rf"(?<= )([1-9]\d\d?(?:,?\d{{3}})?) ({'|'.join(CONVERSIONS)})(?=[ .,])(?! old)")
FIGURE = re.compile(r"\b(?:of|with|has|had|for|sold) ([1-9]\d\d?(?:,\d{3})+|[2-9]\d\d?)(?= [a-z]+s\b|\.$)")


def reworded(sentence: str, holds: bool, random: Random) -> str | None:
    if match := MEASURE.search(sentence):
        unit, factor = CONVERSIONS[match[2]]
        converted = int(match[1].replace(",", "")) * factor * (1 if holds else random.choice([0.6, 1.5]))
        return f"{sentence[: match.start()]}about {converted:,.0f} {unit}{sentence[match.end() :]}"
    if (match := FIGURE.search(sentence)) and random.random() < 0.25:
        value = int(match[1].replace(",", ""))
        below, above = (value + sign * max(1, round(value * random.uniform(0.01, 0.08))) for sign in (-1, 1))
        forms = [
            f"more than {below if holds else above:,}",
            f"fewer than {above if holds else below:,}",
            f"at least {below if holds else above:,}",
            f"about {int(float(f'{value:.2g}')) if holds else 2 * above:,}",
        ]
        return sentence[: match.start(1)] + random.choice(forms) + sentence[match.end(1) :]
    if (match := YEAR.search(sentence)) and random.random() < 0.03:
        year, gap = int(match[1]), random.randint(1, 3) * (1 if holds else -1)
        forms = [f"before {year + gap}", f"after {year - gap}", f"in the {(year - 10 * (not holds)) // 10}0s"]
        return sentence[: match.start()] + random.choice(forms) + sentence[match.end() :]
    return None


def planted(path: Path) -> Iterator[tuple[Case, Label]]:
    rows, random = map(json.loads, path.read_bytes().splitlines()), Random(0)
    for sentence in dict.fromkeys(clean_text(passage["text"]) for row in rows for passage in row["evidence"]):
        holds = random.random() < 0.5
        if len(sentence) < 180 and (claim := reworded(sentence, holds, random)):
            yield Case(claim, (Passage(sentence),)), Label.SUPPORTS if holds else Label.REFUTES


def main(file: Path, claims: int) -> None:
    cases, truths = zip(*islice(planted(file), claims), strict=True)

    def accuracy() -> float:
        return fmean(one.label is truth for one, truth in zip(load_pipeline().verify(cases), truths, strict=True))

    print(f"{len(cases)} claims: {accuracy():.1%} right")
    with patch("factcheck.nlp.stages.weigh.reckon", lambda selections, verifier: [None] * len(selections)):
        print(f"Without arithmetic: {accuracy():.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--claims", type=int, default=120)
    main(**vars(parser.parse_args()))
