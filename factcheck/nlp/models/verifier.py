"""Does a premise support a statement, refute it, or leave it open?"""

from collections.abc import Sequence
from typing import Any

from transformers import AutoModelForSequenceClassification

from factcheck.nlp.adapter import Adapter
from factcheck.nlp.calibration import Calibration
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.adapters import fitting, with_adapter
from factcheck.nlp.models.runtime import Row, Runtime, encode, length, read
from factcheck.nlp.results import Judgement, Label

# How checkpoints name the classes, in the order of `Judgement`'s fields.
CLASS_NAMES = [("entail", "support"), ("contradict", "refute"), ("neutral", "not enough", "nei")]
THREE_WAYS = {"num_labels": len(Label), "ignore_mismatched_sizes": True}  # on a plain encoder they are untrained


def named_columns(model: Any) -> list[int]:
    """Where each verdict stands among the model's outputs. A model that was never trained to verify has none."""
    classes = model.config.id2label
    columns = [index for names in CLASS_NAMES for index in classes if classes[index].lower().startswith(names)]
    return columns if len(columns) == len(Label) else []


class Verifier:
    def __init__(self, name: str, runtime: Runtime, adapter: Adapter | None = None) -> None:
        self.tokenizer, base = read(AutoModelForSequenceClassification, name, **THREE_WAYS)
        self.runtime, self.adapter = runtime, fitting(adapter, base)
        self.model = runtime.quicken(with_adapter(base, self.adapter))
        self.calibration = self.adapter.calibration if self.adapter else Calibration()
        has_own_head = bool(self.adapter and self.adapter.settings.get("modules_to_save"))
        self.columns = list(range(len(Label))) if has_own_head else named_columns(base)
        if not self.columns:
            raise ModelError(
                f"A verifier needs the classes entailment, contradiction and neutral, not {base.config.id2label}."
            )

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        return [length(row) for row in encode(self.tokenizer, texts, add_special_tokens=False)]

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        """Judge (premise, statement) pairs. Nothing is truncated: callers select evidence that fits."""
        distinct = list(dict.fromkeys(pairs))
        rows = encode(self.tokenizer, [premise for premise, _ in distinct], [statement for _, statement in distinct])
        judged = dict(zip(distinct, self.runtime.batched(self._judge, rows, length), strict=True))
        return [judged[pair] for pair in pairs]

    def _judge(self, rows: list[Row]) -> list[Judgement]:
        logits = self.model(**self.runtime.pad(self.tokenizer, rows)).logits
        return list(map(Judgement.from_logits, logits.float().cpu()[:, self.columns].tolist()))
