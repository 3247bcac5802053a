"""Text to text: paraphrases and translations."""

from collections.abc import Sequence

from factcheck.nlp.errors import ModelError
from factcheck.nlp.models.generator import Generator, Request
from factcheck.nlp.models.runtime import length
from factcheck.nlp.words import unaccented

GROWTH, SLACK = 2, 16  # an output may take this many times its input's tokens, and this many more


class Rewriter:
    def __init__(self, generator: Generator) -> None:
        self.generator, self.tokenizer = generator, generator.tokenizer

    def rewrite(self, prompts: Sequence[str]) -> list[str]:
        """Empty where the model did not finish: half a sentence says something else."""
        rows = self.generator.encode(list(map(self._legible, prompts)))
        written = self.generator.write([Request(row, GROWTH * length(row) + SLACK) for row in rows])
        return [best.text.strip() if best.is_whole else "" for (best,) in written]

    def translation_prefix(self, source: str, target: str) -> str:
        """T5 is told its task, and lists the tasks that it knows. A model for one pair of languages needs no prefix."""
        if hasattr(self.tokenizer, "src_lang"):
            raise ModelError("A model that takes its languages as tokenizer settings, such as NLLB, cannot be used.")
        tasks = getattr(self.generator.config, "task_specific_params", None) or {}
        if tasks and (task := f"translation_{source}_to_{target}") not in tasks:
            raise ModelError(f"The model has no task {task}. Name one that translates {source} to {target}.")
        return str(tasks[task].get("prefix", "")) if tasks else ""

    def _legible(self, text: str) -> str:
        """A letter that the model lacks would vanish from its word, so it loses its accent instead."""
        rare = {letter for letter in text if not letter.isascii()}
        lacking = (one for one in rare if self.tokenizer.unk_token_id in self.tokenizer.encode(one))
        return text.translate({ord(letter): unaccented(letter) for letter in lacking})
