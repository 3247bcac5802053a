"""Post-editing: a seeded search over insertions, deletions and reorderings of phrases.

Each sentence is scored on its own, so a step rescores only what it changed, and all take their steps in one batch.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.edits import adopt, spellable
from factcheck.nlp.explanations import phrases
from factcheck.nlp.explanations.faithfulness import Source, follow
from factcheck.nlp.explanations.grammar import corrected
from factcheck.nlp.explanations.scoring import Scorer, word_count

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FEWEST_WORDS = 40  # in the whole explanation
PARAPHRASE_PROMPT = "Rewrite this sentence in a shorter and simpler way: {}"


class Operation(Enum):
    """Each with the ratio of new score to old that it must reach."""

    INSERT = 1.10
    PARAPHRASE = 1.0
    DELETE = 0.97
    REORDER = 0.94


class Move(NamedTuple):
    operation: Operation
    words: str  # what it touches, which names it even after the sentence has changed elsewhere
    text: str  # the outcome; of an insertion, the part before the gap
    after_gap: str = ""


@dataclass
class Draft:
    source: Source
    text: str
    score: float
    tried: set[tuple[Operation, str]] = field(default_factory=set)

    def draw(self, random: Random) -> Move | None:
        """An operation, and then one of its phrases, at random. None is drawn twice."""
        untried = ([move for move in moves if move[:2] not in self.tried] for moves in self._moves())
        if not (choices := [moves for moves in untried if moves]):
            return None
        move = random.choice(random.choice(choices))
        self.tried.add(move[:2])
        return move

    def _moves(self) -> list[list[Move]]:
        text = self.text
        cuts = [
            (span.of(text), corrected(f"{text[: span.start]} {text[span.end :]}")) for span in phrases.removable(text)
        ]
        return [
            [Move(Operation.INSERT, text[at:].split()[0], text[:at], text[at:]) for at in phrases.gaps(text)],
            [Move(Operation.DELETE, phrase, rest) for phrase, rest in cuts if self.source.is_kept_by(rest)],
            [Move(Operation.REORDER, "", corrected(other)) for other in phrases.reorderings(text)],
        ]


class Search:
    def __init__(self, claim: str, sources: Sequence[Source], models: "Toolkit") -> None:
        self.models, self.scorer = models, Scorer(claim, models)
        scores = self.scorer.scores([(source, source.text) for source in sources])
        self.drafts = [Draft(source, source.text, score) for source, score in zip(sources, scores, strict=True)]

    def edit(self, steps: int, seed: int) -> None:
        random = Random(seed)
        while drawn := [(draft, move) for draft in self.drafts if (move := draft.draw(random))][:steps]:
            steps -= len(drawn)
            gaps = [(move.text, move.after_gap) for _, move in drawn if move.after_gap]
            words = iter(self.models.filler.fill(gaps) if gaps else ())
            self._offer([(draft, move.operation, _outcome(move, words)) for draft, move in drawn])

    def paraphrase(self) -> None:
        rewriter = self.models.rewriter(self.models.names.paraphraser)
        texts = rewriter.rewrite([PARAPHRASE_PROMPT.format(spellable(draft.text)) for draft in self.drafts])
        self._offer(
            [
                (draft, Operation.PARAPHRASE, corrected(adopt(draft.text, text, "")))
                for draft, text in zip(self.drafts, texts, strict=True)
            ]
        )

    def _offer(self, edits: Sequence[tuple[Draft, Operation, str]]) -> None:
        """The cheap tests come first. Each edit is held against the source, so that small changes cannot add up."""
        sound = [
            (draft, how, text) for draft, how, text in edits if text != draft.text and draft.source.is_kept_by(text)
        ]
        scores = self.scorer.scores([(draft.source, text) for draft, _, text in sound])
        better = [
            (draft, text, score)
            for (draft, how, text), score in zip(sound, scores, strict=True)
            if score >= how.value * draft.score
        ]
        verdicts = follow([(draft.source, text) for draft, text, _ in better], self.models)
        for (draft, text, score), follows in zip(better, verdicts, strict=True):
            others = sum(word_count(other.text) for other in self.drafts if other is not draft)
            if follows and others + word_count(text) >= FEWEST_WORDS:
                draft.text, draft.score = text, score


def _outcome(move: Move, words: Iterator[str]) -> str:
    if not move.after_gap:
        return move.text
    word = next(words)
    return corrected(f"{move.text}{word if word.isalpha() else ''} {move.after_gap}")
