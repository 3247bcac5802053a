"""Text to text: paraphrases and translations."""

from collections.abc import Sequence
from typing import Any

from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.runtime import Runtime, encode, length
from factcheck.nlp.words import unaccented

GROWTH, SLACK = 2, 16  # an output may take this many times its input's tokens, and this many more


class Rewriter:
    def __init__(self, tokenizer: Any, model: Any, runtime: Runtime) -> None:
        self.tokenizer, self.model, self.runtime = tokenizer, model, runtime

    def rewrite(self, prompts: Sequence[str]) -> list[str]:
        """Empty where the model did not finish: half a sentence says something else."""
        return self.runtime.batched(self._decode, encode(self.tokenizer, list(map(self._legible, prompts))), length)

    def translation_prefix(self, source: str, target: str) -> str:
        """T5 is told its task, and lists the tasks that it knows. A model for one pair of languages needs no prefix."""
        if hasattr(self.tokenizer, "src_lang"):
            raise ModelError("A model that takes its languages as tokenizer settings, such as NLLB, cannot be used.")
        tasks = getattr(self.model.config, "task_specific_params", None) or {}
        if tasks and (task := f"translation_{source}_to_{target}") not in tasks:
            raise ModelError(f"The model has no task {task}. Name one that translates {source} to {target}.")
        return str(tasks[task].get("prefix", "")) if tasks else ""

    def _legible(self, text: str) -> str:
        """A letter that the model lacks would vanish from its word, so it loses its accent instead."""
        rare = {letter for letter in text if not letter.isascii()}
        lacking = (one for one in rare if self.tokenizer.unk_token_id in self.tokenizer.encode(one))
        return text.translate({ord(letter): unaccented(letter) for letter in lacking})

    def _decode(self, rows: list[dict[str, list[int]]]) -> list[str]:
        longest = GROWTH * max(map(length, rows)) + SLACK
        output = self.model.generate(**self.runtime.pad(self.tokenizer, rows), max_new_tokens=longest, do_sample=False)
        finished = (output[:, 1:] == self.tokenizer.eos_token_id).any(dim=1).tolist()
        texts = self.tokenizer.batch_decode(output, skip_special_tokens=True)
        return [text.strip() if is_whole else "" for text, is_whole in zip(texts, finished, strict=True)]
