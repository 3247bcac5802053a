"""Post-editing: a seeded search over insertions, deletions and reorderings of phrases, and then a paraphrase."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import compress
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.edits import adopt, spellable
from factcheck.nlp.explanations import phrases
from factcheck.nlp.explanations.faithfulness import Source, follow
from factcheck.nlp.explanations.grammar import corrected
from factcheck.nlp.explanations.scoring import FEWEST_WORDS, Gauge, Measures, score, word_count
from factcheck.nlp.quotations import quotations

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

PARAPHRASE_PROMPT = "Paraphrase: {}"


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
    measures: Measures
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
        others = [*phrases.reorderings(text), *phrases.splittings(text)]
        return [
            [Move(Operation.INSERT, text[at:].split()[0], text[:at], text[at:]) for at in phrases.gaps(text)],
            [Move(Operation.DELETE, phrase, rest) for phrase, rest in cuts if self.source.is_kept_by(rest)],
            [Move(Operation.REORDER, other, corrected(other)) for other in others],
        ]


class Search:
    def __init__(self, claim: str, sources: Sequence[Source], models: "Toolkit") -> None:
        self.models, self.gauge = models, Gauge(claim, models)
        measured = self.gauge.measure([(source, source.text) for source in sources])
        self.drafts = [Draft(source, source.text, measures) for source, measures in zip(sources, measured, strict=True)]

    def edit(self, steps: int, seed: int) -> None:
        """Each sentence takes a step in each round, so that the models read them in one batch."""
        random = Random(seed)
        while drawn := [(draft, move) for draft in self.drafts if (move := draft.draw(random))][:steps]:
            steps -= len(drawn)
            gaps = [(move.text, move.after_gap) for _, move in drawn if move.after_gap]
            words = iter(self.models.filler.fill(gaps) if gaps else ())
            self._offer([(draft, move.operation, _outcome(move, words)) for draft, move in drawn])

    def paraphrase(self) -> None:
        """Not around quotations, which must stay as they are. One that saves no word is as often wrong as right."""
        drafts = [draft for draft in self.drafts if not quotations(draft.text)]
        rewriter = self.models.rewriter(self.models.names.paraphraser)
        written = rewriter.rewrite([PARAPHRASE_PROMPT.format(spellable(draft.text)) for draft in drafts])
        edits = [(draft, corrected(adopt(draft.text, text, ""))) for draft, text in zip(drafts, written, strict=True)]
        shorter = [(draft, text) for draft, text in edits if word_count(text) < draft.measures.words]
        # The model also drops words that matter, so the sentence must follow from its paraphrase too.
        lossless = follow([(text, draft.text) for draft, text in shorter], self.models)
        self._offer([(draft, Operation.PARAPHRASE, text) for draft, text in compress(shorter, lossless)])

    def _offer(self, edits: Sequence[tuple[Draft, Operation, str]]) -> None:
        """The cheap tests come first. Each edit is held against the source, so that small changes cannot add up."""
        sound = [
            (draft, how, text) for draft, how, text in edits if text != draft.text and draft.source.is_kept_by(text)
        ]
        measured = self.gauge.measure([(draft.source, text) for draft, _, text in sound])
        better = [
            (draft, text, measures)
            for (draft, how, text), measures in zip(sound, measured, strict=True)
            if score(self._with(draft, measures)) >= how.value * score(self._with(draft, draft.measures))
        ]
        verdicts = follow([(draft.source.text, text) for draft, text, _ in better], self.models)
        for (draft, text, measures), follows in zip(better, verdicts, strict=True):
            if follows and sum(one.words for one in self._with(draft, measures)) >= FEWEST_WORDS:
                draft.text, draft.measures = text, measures

    def _with(self, changed: Draft, measures: Measures) -> list[Measures]:
        return [measures if draft is changed else draft.measures for draft in self.drafts]


def _outcome(move: Move, words: Iterator[str]) -> str:
    if not move.after_gap:
        return move.text
    word = next(words)
    return corrected(f"{move.text}{word if word.isalpha() else ''} {move.after_gap}")
