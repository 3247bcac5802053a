"""Is a sentence worth checking?"""

from collections.abc import Sequence
from itertools import islice
from textwrap import wrap
from typing import Any

from transformers import AutoModelForSequenceClassification

from factcheck.nlp.adapter import Adapter
from factcheck.nlp.context import LONGEST_SENTENCE
from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.adapters import fitting, with_adapter
from factcheck.nlp.models.runtime import Row, Runtime, encode, length
from factcheck.nlp.worthiness import Worth, Worthiness


def load_base(name: str, runtime: Runtime) -> tuple[Any, Any]:
    """With an untrained output for each `Worth`, in order."""
    return runtime.load(AutoModelForSequenceClassification, name, num_labels=len(Worth))


class Detector:
    def __init__(self, name: str, runtime: Runtime, adapter: str) -> None:
        self.runtime = runtime
        self.tokenizer, base = load_base(name, runtime)
        if not (trained := fitting(Adapter.named(adapter), base)):
            raise ModelError(f"The detector needs an adapter trained on {name}: see `factcheck train detector`.")
        self.model = with_adapter(base, trained)

    def rate(self, texts: Sequence[str]) -> list[Worthiness]:
        """A long text is read in pieces, and is worth as much as its best."""
        pieces = [wrap(text, LONGEST_SENTENCE) for text in texts]
        rows = encode(self.tokenizer, [piece for group in pieces for piece in group], truncation=True)
        rated = iter(self.runtime.batched(self._rate, rows, length))
        return [max(islice(rated, len(group)), key=lambda one: one.major, default=Worthiness(0, 0)) for group in pieces]

    def _rate(self, rows: list[Row]) -> list[Worthiness]:
        logits = self.model(**self.runtime.pad(self.tokenizer, rows)).logits
        return [Worthiness(minor, major) for _, minor, major in logits.float().softmax(-1).tolist()]
