"""Score the question classifier on QGEval (Fu et al. 2024), and draw its learning curve.

python -m benchmarks.quality.questions qgeval.jsonl
"""

import json
import random
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean, stdev

from factcheck.nlp import answers
from factcheck.nlp.models.runtime import quieten
from factcheck.nlp.pipeline import Pipeline
from factcheck.nlp.quality.classifier import uncertainty
from factcheck.nlp.quality.examples import Example
from factcheck.nlp.quality.features import Asked
from factcheck.nlp.quality.study import all_features
from factcheck.nlp.quality.training import fit_default, judge, train
from factcheck.nlp.results import Answer, AnswerPair, Span

SCALES = ["fluency", "clarity", "conciseness", "relevance", "consistency", "answerability", "answer_consistency"]
GOOD_FROM = 2.5
FOLDS = 5
LABELS = [50, 100, 200, 400, 800]


def examples(path: Path) -> list[Example]:
    """There is no claim. The wanted answer stands for the claim's, and the reader finds the passage's."""
    models = Pipeline().models
    rated = [(row, one) for row in map(json.loads, path.read_bytes().splitlines()) for one in row["questions"]]
    found = models.reader.answer([(one["prediction"], row["passage"]) for row, one in rated], may_decline=False)
    asked = []
    for (row, one), answer in zip(rated, found, strict=True):
        wanted, alike = Answer(row["answer"], Span(0, 0), 0), answers.similarity(row["answer"], answer.text)
        asked.append(Asked("", row["passage"], [AnswerPair(one["prediction"], wanted, answer, None, alike)]))
    return [
        Example(features, all(one[scale] >= GOOD_FROM for scale in SCALES), row["passage"])
        for (row, one), (features,) in zip(rated, all_features(asked, models), strict=True)
    ]


def folds(everything: Sequence[Example]) -> Iterator[tuple[list[Example], list[Example]]]:
    passages = sorted({example.claim for example in everything})
    random.Random(0).shuffle(passages)
    for fold in range(FOLDS):
        apart = set(passages[fold::FOLDS])
        yield [e for e in everything if e.claim not in apart], [e for e in everything if e.claim in apart]


def learning_curve(pool: Sequence[Example], held_out: Sequence[Example], uncertain_first: bool) -> Iterator[float]:
    """Both ways start from the same random questions, and retrain each time that the labels double."""
    waiting = random.Random(0).sample(pool, len(pool))
    labelled: list[Example] = []
    for size in LABELS:
        labelled, waiting = labelled + waiting[: size - len(labelled)], waiting[size - len(labelled) :]
        classifier = fit_default(labelled)[0]
        yield judge(classifier, held_out)["macro_f1"]
        if uncertain_first:
            doubts = map(uncertainty, classifier.rate([example.features for example in waiting]))
            waiting = [example for _, example in sorted(zip(doubts, waiting, strict=True), key=lambda pair: -pair[0])]


def main(everything: Sequence[Example]) -> None:
    scores = defaultdict(list)
    for pool, held_out in folds(everything):
        for name, found in train(pool, held_out).report["scores"].items():
            scores[name].append(found["macro_f1"])
        for order in ("random", "uncertain first"):
            for size, score in zip(LABELS, learning_curve(pool, held_out, order != "random"), strict=True):
                scores[f"{size} labels, {order}"].append(score)
    print(f"Macro-F1 on {len(everything):,} questions: mean and standard deviation over {FOLDS} folds of passages")
    for name, values in scores.items():
        print(f"{name:30} {fmean(values):.3f} {stdev(values):.3f}")


if __name__ == "__main__":
    quieten()
    main(examples(Path(sys.argv[1])))
