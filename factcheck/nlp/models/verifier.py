"""Does a premise support a statement, refute it, or leave it open?"""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSequenceClassification

from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.adapters import with_adapter
from factcheck.nlp.models.runtime import Runtime, encode, length
from factcheck.nlp.results import Judgement

# How checkpoints name the classes, in the order of `Judgement`'s fields.
CLASS_NAMES = [("entail", "support"), ("contradict", "refute"), ("neutral", "not enough", "nei")]
# The adapter's unsettled examples are made up, so their share in training says nothing about real claims.
# This corrects for it; docs/figures.md shows what it trades.
ADAPTER_UNSETTLED_ODDS = 1 / 3


class Verifier:
    def __init__(self, name: str, runtime: Runtime, adapter: str) -> None:
        self.runtime = runtime
        self.tokenizer, base = runtime.load(AutoModelForSequenceClassification, name)
        self.model = with_adapter(base, adapter)
        self.prior = torch.tensor([1, 1, 1 if self.model is base else ADAPTER_UNSETTLED_ODDS]).log()
        classes = self.model.config.id2label
        self.columns = [index for names in CLASS_NAMES for index in classes if classes[index].lower().startswith(names)]
        if len(self.columns) != len(CLASS_NAMES):
            raise ModelError(
                f"A verifier needs the classes entailment, contradiction and neutral; {name} has {classes}."
            )

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [length(row) for row in encode(self.tokenizer, texts, add_special_tokens=False)]

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge (premise, statement) pairs. Nothing is truncated: callers select evidence that fits."""
        distinct = list(dict.fromkeys(pairs))
        rows = encode(self.tokenizer, [premise for premise, _ in distinct], [statement for _, statement in distinct])
        judged = dict(zip(distinct, self.runtime.batched(self._judge, rows, length), strict=True))
        return [judged[pair] for pair in pairs]

    def _judge(self, rows: list[dict[str, list[int]]]) -> list[Judgement]:
        logits = self.model(**self.runtime.pad(self.tokenizer, rows)).logits
        return [Judgement(*row) for row in (logits.float().cpu()[:, self.columns] + self.prior).softmax(-1).tolist()]
