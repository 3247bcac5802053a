"""The trained editor: rewrites a false claim to fit its evidence, and says how likely any other rewrite is."""

from collections import defaultdict
from collections.abc import Sequence

from factcheck.nlp.edits import spellable
from factcheck.nlp.models.generator import Generator, Request
from factcheck.nlp.models.runtime import length

ROOM_TO_GROW = 12  # tokens beyond the claim's own length


def prompt(claim: str, evidence: str) -> str:
    return f"Correct the claim: {spellable(claim)} Evidence: {spellable(evidence)}"


class Editor:
    def __init__(self, generator: Generator) -> None:
        self.generator = generator

    def rewrite(self, cases: Sequence[tuple[str, str]], beams: int) -> list[dict[str, float]]:
        """For each (claim, evidence), its best rewrites with their log-probabilities."""
        prompts = self.generator.encode([prompt(*case) for case in cases])
        claims = self.generator.encode([spellable(claim) for claim, _ in cases])
        requests = [Request(row, length(claim) + ROOM_TO_GROW) for row, claim in zip(prompts, claims, strict=True)]
        return [
            {one.text: one.score for one in reversed(written) if one.is_whole}  # a text keeps its best score
            for written in self.generator.write(requests, beams, length_penalty=0.0)
        ]

    def log_probability(self, cases: Sequence[tuple[str, str, str]]) -> list[float]:
        """Of each (claim, evidence, rewrite)."""
        rewrites: dict[tuple[str, str], list[str]] = defaultdict(list)
        for claim, evidence, rewrite in cases:
            rewrites[claim, evidence].append(spellable(rewrite))
        prompts = self.generator.encode([prompt(*case) for case in rewrites])
        scores = self.generator.score(list(zip(prompts, map(self.generator.encode, rewrites.values()), strict=True)))
        waiting = dict(zip(rewrites, map(iter, scores), strict=True))
        return [next(waiting[claim, evidence]) for claim, evidence, _ in cases]
