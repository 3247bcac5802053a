"""Question generation."""

from collections.abc import Sequence

from factcheck.nlp.edits import spellable
from factcheck.nlp.models.generator import Generator, Request

PROMPT = "Generate a question about this sentence: {}"
OPEN_QUESTIONS = 3
LONGEST_QUESTION = 32  # tokens
SEPARATOR = "<sep>"


class Asker:
    def __init__(self, generator: Generator) -> None:
        self.generator = generator
        # An end-to-end generator, such as Place's valhalla/t5-base-e2e-qg, lists all its questions in one output.
        self.lists_questions = SEPARATOR in generator.tokenizer.get_added_vocab()

    def ask_about(self, cases: Sequence[tuple[str, Sequence[str]]]) -> list[list[str]]:
        """For each (claim, answers), one question for each wanted answer."""
        if self.lists_questions:
            return self.ask_openly([claim for claim, _ in cases])
        prompts = [f"{PROMPT.format(claim)} Answer: {answer}" for claim, answers in cases for answer in answers]
        questions = iter(self._generate(prompts, beams=1, longest=LONGEST_QUESTION))
        return [list(dict.fromkeys(next(questions)[0] for _ in answers)) for _, answers in cases]

    def ask_openly(self, claims: Sequence[str]) -> list[list[str]]:
        """Questions about each claim, with no answer in mind."""
        if self.lists_questions:
            lists = self._generate([f"generate questions: {claim}" for claim in claims], beams=4, longest=256)
            return [[part.strip() for part in best.split(SEPARATOR) if part.strip()] for best, *_ in lists]
        return self._generate([PROMPT.format(claim) for claim in claims], OPEN_QUESTIONS, LONGEST_QUESTION)

    def _generate(self, prompts: Sequence[str], beams: int, longest: int) -> list[list[str]]:
        requests = [Request(row, longest) for row in self.generator.encode(list(map(spellable, prompts)))]
        return [list(dict.fromkeys(one.text for one in written)) for written in self.generator.write(requests, beams)]
