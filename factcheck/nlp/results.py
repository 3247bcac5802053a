"""What the pipeline gives back."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import exp, log
from typing import NamedTuple, Self

from factcheck.nlp.inputs import Case, Passage

SURE = 0.9
UNSURE_BELOW = 0.6  # a verdict is then only a leaning, and nothing is proposed


class Label(StrEnum):
    SUPPORTS = "SUPPORTS"
    REFUTES = "REFUTES"
    NOT_ENOUGH_INFO = "NOT ENOUGH INFO"


class Labelled(NamedTuple):
    """A case whose truth is known."""

    case: Case
    label: Label
    reference: str = ""  # the correction that a person wrote


class Span(NamedTuple):
    """Offsets into a string, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Place(NamedTuple):
    """A stretch of the text of one passage, named by its index."""

    passage: int
    span: Span


class Entity(NamedTuple):
    kind: str  # PER, ORG, LOC or MISC
    span: Span


@dataclass(frozen=True, slots=True)
class Judgement:
    """How likely the verifier finds each relation between a premise and a statement."""

    supports: float
    refutes: float
    unsettled: float

    @classmethod
    def from_logits(cls, logits: Iterable[float]) -> Self:
        weights = list(map(exp, logits))
        return cls(*(weight / sum(weights) for weight in weights))

    @property
    def logits(self) -> list[float]:
        return [log(max(self.probability(label), 1e-9)) for label in Label]

    @property
    def settledness(self) -> float:
        """The log-odds that the premise settles the statement at all."""
        return log(max(self.supports + self.refutes, 1e-9)) - self.logits[2]

    @property
    def leaning(self) -> float:
        """The log-odds of support against refutation."""
        return self.logits[0] - self.logits[1]

    def probability(self, label: Label) -> float:
        return {Label.SUPPORTS: self.supports, Label.REFUTES: self.refutes}.get(label, self.unsettled)

    @property
    def label(self) -> Label:
        return max(Label, key=self.probability)

    @property
    def confidence(self) -> float:
        return self.probability(self.label)


@dataclass(frozen=True, slots=True)
class Answer:
    """A span of a context."""

    text: str
    span: Span
    confidence: float


NO_ANSWER = Answer("", Span(0, 0), 0.0)


@dataclass(frozen=True, slots=True)
class AnswerPair:
    """One question, answered from the claim and from the evidence."""

    question: str
    claim_answer: Answer
    evidence_answer: Answer
    place: Place | None  # where the evidence answer stands; None if there is none, or it is in a title
    similarity: int
    explains: bool = False  # the explanation is drawn from this pair
    quality: float | None = None  # how likely the classifier finds it that the question is a good one


@dataclass(frozen=True, slots=True)
class Proposal:
    text: str
    source: str  # "editor", "answer", or the name of a preset
    judgement: Judgement  # of the evidence on this text
    score: float = 0.0


@dataclass(frozen=True, slots=True)
class Result:
    claim: str
    judgement: Judgement
    explanation: str
    evidence: tuple[Passage, ...] = ()  # cleaned, best first; every `Place` indexes this
    deciding: tuple[Place, ...] = ()  # the sentences that decided the verdict, strongest first
    dissenting: frozenset[int] = frozenset()  # the passages that point the other way
    pairs: tuple[AnswerPair, ...] = ()
    proposals: tuple[Proposal, ...] = ()  # the correction, then its runners-up
    sentences_read: int = 0
    sentences_given: int = 0
    dropped: tuple[AnswerPair, ...] = ()  # questions that the classifier found poor, which played no part
    read: str = ""  # the text that the evidence answers were read from

    @property
    def verdict(self) -> Label:
        return self.judgement.label

    @property
    def confidence(self) -> float:
        return self.judgement.confidence

    @property
    def is_unsure(self) -> bool:
        return self.confidence < UNSURE_BELOW

    @property
    def correction(self) -> str | None:
        return self.proposals[0].text if self.proposals else None
