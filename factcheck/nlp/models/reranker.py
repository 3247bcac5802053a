"""How well a sentence bears on a claim."""

from collections.abc import Sequence

from transformers import AutoModelForSequenceClassification

from factcheck.nlp.models.runtime import Row, Runtime, encode, length, read


class Reranker:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.tokenizer, model = read(AutoModelForSequenceClassification, name)
        self.runtime, self.model = runtime, runtime.quicken(model)

    def relevance(self, claim: str, texts: Sequence[str]) -> list[float]:
        rows = encode(self.tokenizer, [claim] * len(texts), texts, truncation=True)
        return self.runtime.batched(self._rate, rows, length)

    def _rate(self, rows: list[Row]) -> list[float]:
        return list(self.model(**self.runtime.pad(self.tokenizer, rows)).logits[:, 0].float().tolist())
