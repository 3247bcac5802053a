"""How naturally a text reads, and which word would fit a gap in it."""

from collections.abc import Sequence

from torch.nn.functional import cross_entropy
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM

from factcheck.nlp.models.runtime import Row, Runtime, encode, length


class LanguageModel:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.runtime = runtime
        self.tokenizer, self.model = runtime.load(AutoModelForCausalLM, name)
        self.tokenizer.pad_token, self.tokenizer.padding_side = self.tokenizer.eos_token, "right"

    def likelihoods(self, texts: Sequence[str]) -> list[tuple[float, int]]:
        """Each text's log-probability, and its number of tokens."""
        rows = encode(self.tokenizer, texts, add_special_tokens=False)
        started = [{"input_ids": [self.tokenizer.eos_token_id, *row["input_ids"]]} for row in rows]
        return self.runtime.batched(self._likelihoods, started, length)

    def _likelihoods(self, rows: list[Row]) -> list[tuple[float, int]]:
        inputs = self.runtime.pad(self.tokenizer, rows)
        logits = self.model(**inputs, use_cache=False).logits
        return [
            (-float(cross_entropy(scores[: size - 1].float(), ids[1:size], reduction="sum")), size - 1)
            for scores, ids, size in zip(logits, inputs["input_ids"], map(length, rows), strict=True)
        ]


class Filler:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.runtime = runtime
        self.tokenizer, self.model = runtime.load(AutoModelForMaskedLM, name)

    def fill(self, gaps: Sequence[tuple[str, str]]) -> list[str]:
        """The likeliest word between each (before, after)."""
        rows = [{"input_ids": self._masked(*gap)} for gap in gaps]
        return self.runtime.batched(self._fill, rows, length)

    def _masked(self, before: str, after: str) -> list[int]:
        """Put together from ids, so that a user's own "<mask>" stays text."""
        left, right = (row["input_ids"] for row in encode(self.tokenizer, [before.rstrip(), f" {after}"]))
        return [*left[:-1], self.tokenizer.mask_token_id, *right[1:]]

    def _fill(self, rows: list[Row]) -> list[str]:
        inputs = self.runtime.pad(self.tokenizer, rows)
        best = self.model(**inputs).logits[inputs["input_ids"] == self.tokenizer.mask_token_id].argmax(-1)
        return [self.tokenizer.decode([token]).strip() for token in best.tolist()]
