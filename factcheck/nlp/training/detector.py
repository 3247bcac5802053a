"""Train the check-worthiness detector's adapter."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from transformers import DataCollatorWithPadding

from factcheck.nlp.config import Config
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.models.detector import Detector, load_base
from factcheck.nlp.models.runtime import Runtime, encode
from factcheck.nlp.training import lora
from factcheck.nlp.worthiness import Worth

RECIPE = lora.Recipe(
    r".*\.(query|value|dense)", rank=16, learning_rate=2e-3, batch_size=32, passes=2, head=("classifier",)
)
LONGEST = 96  # tokens
HELD_OUT = slice(2, None, 8)  # of the documents, in the order of their names

# A sentence, its class, and the debate or article that it is from.
Labelled = tuple[str, Worth, str]


class Report(NamedTuple):
    trained_on: int
    held_out: int
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def train_detector(
    sentences: Sequence[Labelled], folder: Path, config: Config, seed: int, progress: lora.Progress
) -> Report:
    """Write an adapter to `folder`. Whole documents are held out: sentences of one debate resemble each other."""
    unseen = set(sorted({document for _, _, document in sentences})[HELD_OUT])
    training = [(text, worth) for text, worth, document in sentences if document not in unseen]
    if len(training) < RECIPE.batch_size or not {Worth.NOT_A_FACT, Worth.CHECK_WORTHY} <= {w for _, w in training}:
        raise TooLittleData(f"Training needs at least {RECIPE.batch_size} sentences, some check-worthy and some not.")
    runtime, name = Runtime.choose(config), config.models.detector
    torch.manual_seed(seed)  # the new output layer starts at random
    tokenizer, base = load_base(name, runtime)
    inputs = encode(tokenizer, [text for text, _ in training], truncation=True, max_length=LONGEST)
    rows = [{**row, "labels": list(Worth).index(worth)} for row, (_, worth) in zip(inputs, training, strict=True)]
    random = Random(seed)
    start = lora.blank(base, name, RECIPE, random)
    lora.fit(base, start, rows, DataCollatorWithPadding(tokenizer), RECIPE, random, progress).write(folder)

    tests = [(text, worth is Worth.CHECK_WORTHY) for text, worth, document in sentences if document in unseen]
    ratings = Detector(name, runtime, str(folder)).rate([text for text, _ in tests])
    flagged = [truth for (_, truth), one in zip(tests, ratings, strict=True) if one.is_check_worthy(in_article=False)]
    worthy = sum(truth for _, truth in tests)
    return Report(len(training), len(tests), sum(flagged) / (len(flagged) or 1), sum(flagged) / (worthy or 1))
