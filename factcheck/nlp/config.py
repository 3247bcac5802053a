"""The pipeline's settings: which models, on what hardware, and where the lines are drawn."""

import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import NamedTuple, Self

from factcheck.nlp.errors import ModelError
from factcheck.nlp.results import UNSURE_BELOW

ENGLISH = "en"
NO_MODEL = "none"
SHIPPED = Path(__file__).parent / "weights"
# Roles that setting up does not download.
ON_DEMAND = {"multilingual", "selector", "fluency", "filler", "paraphraser", "translator"}


@dataclass(frozen=True)
class ModelNames:
    """Each is a name on the Hugging Face hub, or a folder."""

    verifier: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    verifier_adapter: str = str(SHIPPED / "verifier")
    referee: str = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
    multilingual: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"  # the base of verifiers for other languages
    reader: str = "deepset/roberta-base-squad2"
    questions: str = "google/flan-t5-base"
    editor: str = "google/flan-t5-base"
    editor_adapter: str = str(SHIPPED / "editor")
    similarity: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    entities: str = "dslim/bert-base-NER"
    detector: str = "sentence-transformers/all-MiniLM-L6-v2"
    detector_adapter: str = str(SHIPPED / "detector")
    classifier: str = str(SHIPPED / "questions")
    selector: str = NO_MODEL
    fluency: str = "distilbert/distilgpt2"
    filler: str = "FacebookAI/roberta-base"
    paraphraser: str = "google/flan-t5-base"
    translator: str = "google-t5/t5-small"


@dataclass(frozen=True)
class Thresholds:
    """What a correction must reach. All but the last two are probabilities."""

    refuted: float = UNSURE_BELOW  # the evidence contradicts the claim
    refuted_loosely: float = 0.8  # the same, where only a few of the sentences refute it alone
    refuted_in_passing: float = 0.93  # and there, to swap two facts that could both hold
    refuted_on_search: float = 0.7  # for such a swap, on evidence that a search chose
    contradicts: float = 0.5  # the correction contradicts the claim
    follows: float = 0.6  # the evidence supports the correction
    follows_on_retry: float = 0.9  # the same, for one found by a second edit or a wider search
    answers: float = 0.2  # the deciding sentences alone support it
    plausible: float = -12.0  # the editor's log-probability of it
    score: float = -13.0  # all of these together, as candidates are ranked


class EndpointSettings(NamedTuple):
    url: str  # up to and including /v1
    model: str
    key: str = ""


@dataclass(frozen=True)
class Config:
    models: ModelNames = field(default_factory=ModelNames)
    thresholds: Thresholds = field(default_factory=Thresholds)
    languages: tuple[str, ...] = (ENGLISH,)  # that the models read
    device: str = "auto"
    precision: str = "auto"
    explanation_steps: int = 220
    endpoint: EndpointSettings | None = field(default=None, repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        """docs/settings.md lists the variables."""
        names = {
            role.name: name
            for role in fields(ModelNames)
            if (name := os.environ.get(f"FACTCHECK_MODEL_{role.name.upper()}"))
        }
        steps = os.environ.get("FACTCHECK_EXPLANATION_STEPS") or str(cls.explanation_steps)
        if not steps.strip().isdecimal():
            raise ModelError(f"FACTCHECK_EXPLANATION_STEPS must be a whole number, not {steps!r}.")
        endpoint = EndpointSettings(*(os.environ.get(f"FACTCHECK_LLM_{part}", "") for part in ("URL", "MODEL", "KEY")))
        return cls(
            endpoint=endpoint if endpoint.url else None,
            explanation_steps=int(steps),
            models=ModelNames(**names),
            languages=tuple((os.environ.get("FACTCHECK_LANGUAGES") or ENGLISH).lower().replace(",", " ").split()),
            device=os.environ.get("FACTCHECK_DEVICE") or "auto",
            precision=os.environ.get("FACTCHECK_PRECISION") or "auto",
        )
