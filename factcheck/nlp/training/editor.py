"""Train the editor's adapter."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from transformers import AutoModelForSeq2SeqLM, DataCollatorForSeq2Seq

from factcheck.nlp.config import NO_ADAPTER, Config
from factcheck.nlp.edits import spellable
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.models.editor import prompt
from factcheck.nlp.models.runtime import Runtime, encode
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.results import Labelled
from factcheck.nlp.training import lora
from factcheck.nlp.training.examples import prepare
from factcheck.nlp.training.pairs import editor_pairs

RECIPE = lora.Recipe(layers=("q", "k", "v", "o"), rank=16, learning_rate=1.5e-3)


def train_editor(cases: Iterable[Labelled], folder: Path, config: Config, seed: int = 0) -> int:
    """Write an adapter to `folder`, and return the number of pairs that it learned from."""
    random, runtime = Random(seed), Runtime.choose(config)
    pairs = editor_pairs(prepare(cases), Verifier(config.models.verifier, runtime, NO_ADAPTER), random)
    if len(pairs) < RECIPE.batch_size:
        raise TooLittleData(f"Only {len(pairs)} training pairs could be made; at least {RECIPE.batch_size} are needed.")
    tokenizer, model = runtime.load(AutoModelForSeq2SeqLM, config.models.editor)
    inputs = encode(tokenizer, [prompt(pair.false, pair.evidence) for pair in pairs])
    targets = encode(tokenizer, [spellable(pair.true) for pair in pairs])
    rows = [{**row, "labels": target["input_ids"]} for row, target in zip(inputs, targets, strict=True)]
    lora.save(lora.fit(model, rows, DataCollatorForSeq2Seq(tokenizer), RECIPE, random), config.models.editor, folder)
    return len(pairs)
