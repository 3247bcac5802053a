"""Train the verifier's adapter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from transformers import DataCollatorWithPadding

from factcheck.nlp.config import NO_ADAPTER, Config
from factcheck.nlp.context import Context
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.inputs import Passage
from factcheck.nlp.models.runtime import Runtime, encode
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.results import Label, Labelled
from factcheck.nlp.training import lora
from factcheck.nlp.training.examples import LONGEST_EVIDENCE, Example, prepare
from factcheck.nlp.words import content_stems

RECIPE = lora.Recipe(layers=("query_proj", "value_proj"), rank=8, learning_rate=4e-4)
EXAMPLES_PER_LABEL = {Label.SUPPORTS: 1_700, Label.REFUTES: 1_900, Label.NOT_ENOUGH_INFO: 1_400}
CLOSING_DETAIL = re.compile(r" (?:in|with|at|for|by|on|during|after) (?:\S+ ){0,3}\S+\.$")


def train_verifier(cases: Iterable[Labelled], folder: Path, config: Config, seed: int = 0) -> int:
    """Write an adapter to `folder`, and return the number of examples that it learned from."""
    random, examples = Random(seed), prepare(cases)
    examples += unsettled_examples(examples, random)
    random.shuffle(examples)
    chosen = [e for label, most in EXAMPLES_PER_LABEL.items() for e in [e for e in examples if e.label is label][:most]]
    if len(chosen) < RECIPE.batch_size or len({example.label for example in chosen}) < len(Label):
        raise TooLittleData(f"Training needs at least {RECIPE.batch_size} claims, with every verdict among them.")
    verifier = Verifier(config.models.verifier, Runtime.choose(config), NO_ADAPTER)
    classes = dict(zip(Label, verifier.columns, strict=True))
    inputs = encode(verifier.tokenizer, [e.evidence for e in chosen], [e.claim for e in chosen])
    rows = [{**row, "labels": classes[example.label]} for row, example in zip(inputs, chosen, strict=True)]
    adapted = lora.fit(verifier.model, rows, DataCollatorWithPadding(verifier.tokenizer), RECIPE, random)
    lora.save(adapted, config.models.verifier, folder)
    return len(rows)


def unsettled_examples(examples: Sequence[Example], random: Random) -> Iterator[Example]:
    """Trained on true and false claims alone, a verifier forgets how to say that it cannot tell."""
    pages: dict[str, dict[Passage, set[str]]] = defaultdict(dict)
    for passage in dict.fromkeys(passage for example in examples for passage in example.passages):
        pages[passage.title][passage] = content_stems(passage.text)
    details = [match[0] for example in examples if (match := CLOSING_DETAIL.search(example.claim))]
    for claim, label, passages, evidence in list(examples):
        if label is not Label.SUPPORTS:
            continue
        if details and random.random() < 0.3:
            # The claim gains a detail that the evidence is silent on.
            detail = random.choice(details)
            if not CLOSING_DETAIL.search(claim) and not content_stems(detail) & content_stems(f"{claim} {evidence}"):
                yield Example(claim.removesuffix(".") + detail, Label.NOT_ENOUGH_INFO, passages, evidence)
        elif title := passages[0].title:
            # The deciding sentence gives way to others from the same page.
            point = (content_stems(claim) & content_stems(evidence)) - content_stems(title)
            others = [other for other, stems in pages[title].items() if 2 * len(point & stems) < len(point)]
            instead = tuple(random.sample(others, min(len(others), random.randint(1, 2))))
            if 0 < len(text := Context.whole(instead).text) <= LONGEST_EVIDENCE:
                yield Example(claim, Label.NOT_ENOUGH_INFO, instead, text)
