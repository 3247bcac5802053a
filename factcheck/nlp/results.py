"""What the pipeline gives back."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from factcheck.nlp.inputs import Case, Passage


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
    def correction(self) -> str | None:
        return self.proposals[0].text if self.proposals else None
