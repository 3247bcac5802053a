"""The selectors' F1, and what post-editing does to an explanation, on rulings with annotated sentences.

python -m benchmarks.quality.explanations valid.tsv                  the selectors; a trained one too, if it is set
python -m benchmarks.quality.explanations valid.tsv --edit --show    and the editing, with each explanation printed
"""

import re
import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, median

import numpy as np

from factcheck.formats.rulings import Ruling, read_annotated_rulings
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.articles.splitting import split
from factcheck.nlp.config import NO_MODEL
from factcheck.nlp.explanations.explaining import explain
from factcheck.nlp.explanations.options import MOST_SENTENCES, Selector
from factcheck.nlp.explanations.selecting import f1, select
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.words import numbers


def words(text: str) -> list[str]:
    return re.findall(r"\w+(?:[-'’.,]\w+)*", text.lower())


def flesch(sentences: Sequence[str]) -> float:
    """A syllable is a run of vowels, other than a silent final e."""
    every, count = words(" ".join(sentences)), sum(max(1, len(split(text))) for text in sentences)
    syllables = sum(max(1, len(re.findall("[aeiouy]+", re.sub("(?<!l)e$", "", word)))) for word in every)
    return 206.835 - 1.015 * len(every) / count - 84.6 * syllables / len(every)


def rouge_1(sentences: Sequence[str], ruling: Ruling) -> tuple[float, float]:
    """F1 and recall, from 0 to 100, with no stemming."""
    annotated = [ruling.sentences[index] for index in ruling.annotated]
    made, wanted = (Counter(re.findall("[a-z0-9]+", " ".join(part).lower())) for part in (sentences, annotated))
    shared = (made & wanted).total()
    return 200 * shared / (made.total() + wanted.total()), 100 * shared / wanted.total()


def invents(sentences: Sequence[str], ruling: str) -> bool:
    names = {name for text in sentences for name in re.findall(r"(?<=[^.] )[A-Z]\w+", text)}
    return any(name not in ruling for name in names) or not set(numbers(" ".join(sentences))) <= set(numbers(ruling))


def selectors(rulings: Sequence[Ruling], models: Toolkit) -> None:
    def report(name: str, choices: Iterable[Sequence[int]]) -> None:
        scores = [f1(chosen, ruling.annotated) for chosen, ruling in zip(choices, rulings, strict=True)]
        print(f"{name:20} F1 {fmean(scores):.3f}", flush=True)

    def most_alike(ruling: Ruling) -> list[int]:
        cosines = models.embedder.cosines([(ruling.claim, sentence) for sentence in ruling.sentences])
        return [int(index) for index in np.argsort(cosines)[-MOST_SENTENCES:]]

    report("the last five", [range(len(ruling.sentences))[-MOST_SENTENCES:] for ruling in rulings])
    report("most like the claim", map(most_alike, rulings))
    for selector in Selector:
        if selector != Selector.SUPERVISED or models.names.selector != NO_MODEL:
            report(selector, [select(ruling.claim, ruling.sentences, models, selector) for ruling in rulings])


def editing(rulings: Sequence[Ruling], models: Toolkit, show: bool) -> None:
    """A ruling that several people annotated is explained once, and scored against each of them."""
    explain(rulings[0].claim, rulings[0].sentences, models)  # loads the models
    versions = defaultdict(list)
    for ruling in rulings:
        versions[ruling.claim, tuple(ruling.sentences)].append(ruling)
    figures, wall, processor, invented = [], [], [], 0
    for (claim, sentences), annotations in versions.items():
        started, used = time.perf_counter(), time.process_time()
        lines = explain(claim, sentences, models)
        wall.append(time.perf_counter() - started)
        processor.append(time.process_time() - used)
        before, after = [sentences[index] for line in lines for index in line.sources], [line.text for line in lines]
        for ruling in annotations:
            figures.append([(len(words(" ".join(p))), flesch(p), *rouge_1(p, ruling)) for p in (before, after)])
        invented += invents(after, " ".join(sentences))
        if show:
            print(f"\n{claim}")
            for line in lines:
                print(*(f"  - {sentences[index]}" for index in line.sources), f"  + {line.text}", sep="\n")
    for name, (old, new) in zip(
        ["words", "Flesch", "ROUGE-1 F1", "ROUGE-1 recall"], np.mean(figures, axis=0).T, strict=True
    ):
        print(f"{name:20} {old:.1f} -> {new:.1f} ({new / old - 1:+.1%})")
    print(f"With a number or name that the ruling lacks: {invented} of {len(versions)} explanations")
    for name, seconds in [("Seconds", wall), ("Processor seconds", processor)]:
        print(f"{name:20} median {median(seconds):.1f}, most {max(seconds):.1f}")


def main() -> None:
    parser = ArgumentParser(usage=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--edit", action="store_true")
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    with given.file.open("rb") as file:
        rulings = [row for row in read_annotated_rulings(file, given.file.name) if isinstance(row, Ruling)]
    print(f"{len(rulings):,} rulings")
    selectors(rulings, load_pipeline().models)
    if given.edit:
        editing(rulings, load_pipeline().models, given.show)


if __name__ == "__main__":
    main()
