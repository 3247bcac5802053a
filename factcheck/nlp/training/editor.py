"""Train the editor's adapter."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from transformers import AutoModelForSeq2SeqLM, DataCollatorForSeq2Seq

from factcheck.nlp.adapter import Adapter
from factcheck.nlp.edits import spellable
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.models.adapters import fitting
from factcheck.nlp.models.editor import prompt
from factcheck.nlp.models.runtime import encode
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.training import lora
from factcheck.nlp.training.pairs import Pair

RECIPE = lora.Recipe(r".*\.(q|k|v|o)", rank=16, learning_rate=1.5e-3)
FURTHER = replace(RECIPE, learning_rate=5e-4, batch_size=8)  # gentler, so that it keeps what it knows
FEW_PAIRS = 1_000  # these are gone through twice


def train_editor(pairs: Sequence[Pair], models: Toolkit, random: Random, progress: lora.Progress) -> Adapter:
    """It goes on from the configured adapter, if there is one."""
    if len(pairs) < RECIPE.batch_size:
        raise TooLittleData(f"Only {len(pairs)} corrections are left to train on. It takes {RECIPE.batch_size}.")
    name = models.names.editor
    tokenizer, base = models.runtime.load(AutoModelForSeq2SeqLM, name)
    configured = fitting(Adapter.named(models.names.editor_adapter), base)
    recipe = replace(FURTHER if configured else RECIPE, passes=1 + (len(pairs) < FEW_PAIRS))
    start = configured.on(name) if configured else lora.blank(base, name, recipe, random)
    inputs = encode(tokenizer, [prompt(pair.false, pair.evidence) for pair in pairs])
    targets = encode(tokenizer, [spellable(pair.true) for pair in pairs])
    rows = [{**row, "labels": target["input_ids"]} for row, target in zip(inputs, targets, strict=True)]
    return lora.fit(base, start, rows, DataCollatorForSeq2Seq(tokenizer), recipe, random, progress)
