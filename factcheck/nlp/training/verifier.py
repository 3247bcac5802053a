"""Train the verifier's adapter."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from random import Random

from transformers import AutoModelForSequenceClassification, DataCollatorWithPadding

from factcheck.nlp.adapter import Adapter, Tuning
from factcheck.nlp.calibration import Calibration
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.models.runtime import encode
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.models.verifier import THREE_WAYS, named_columns
from factcheck.nlp.results import Label, Labelled
from factcheck.nlp.training import lora
from factcheck.nlp.training.examples import Example, prepare
from factcheck.nlp.training.variations import Varier, with_simulated_evidence

RECIPE = lora.Recipe(r".*\.(query|value)(_proj)?", rank=8, learning_rate=4e-4)
# For a base that has never verified.
FROM_SCRATCH = replace(RECIPE, learning_rate=1e-3, passes=4, head=("classifier", "pooler"))
MOST_EXAMPLES = 5_000


def train_verifier(
    cases: Sequence[Labelled], models: Toolkit, base: str, language: str, random: Random, progress: lora.Progress
) -> tuple[Adapter, int]:
    """An uncalibrated adapter, and the number of examples. It goes on from the configured one, if it can."""
    tokenizer, model = models.runtime.load(AutoModelForSequenceClassification, base, **THREE_WAYS)
    recipe = RECIPE if named_columns(model) else FROM_SCRATCH
    configured = models.tuned(Tuning()).verifier.adapter if base == models.names.verifier else None
    start = configured.on(base) if configured else lora.blank(model, base, recipe, random)
    start = start.having(language=language, calibration=Calibration())
    models = models.tuned(Tuning(language, start))

    examples = prepare(with_simulated_evidence(cases), models)
    if len(examples) < recipe.batch_size or len({example.label for example in examples}) < 2:
        raise TooLittleData(
            f"Only {len(examples)} claims with evidence are left to train on. "
            f"It takes {recipe.batch_size}, and not all with one verdict."
        )
    ordered = _in_turns(examples)
    varied = chain.from_iterable(map(Varier(examples, random).varied, ordered)) if language == ENGLISH else ordered
    chosen = list(islice(varied, MOST_EXAMPLES))
    classes = dict(zip(Label, models.verifier.columns, strict=True))
    inputs = encode(tokenizer, [example.evidence for example in chosen], [example.claim for example in chosen])
    rows = [{**row, "labels": classes[example.label]} for row, example in zip(inputs, chosen, strict=True)]
    return lora.fit(model, start, rows, DataCollatorWithPadding(tokenizer), recipe, random, progress), len(rows)


def _in_turns(examples: Sequence[Example]) -> list[Example]:
    """So that the first few thousand hold every verdict, however the file was sorted."""
    by_label = [[example for example in examples if example.label is label] for label in Label]
    return [example for turn in zip_longest(*by_label) for example in turn if example]
