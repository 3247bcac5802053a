"""The models of one configuration, each loaded once, when first needed."""

from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import transformers

from factcheck.nlp.config import Config
from factcheck.nlp.download import locate
from factcheck.nlp.models.adapters import with_adapter
from factcheck.nlp.models.asker import Asker
from factcheck.nlp.models.detector import Detector
from factcheck.nlp.models.editor import Editor
from factcheck.nlp.models.fluency import Filler, LanguageModel
from factcheck.nlp.models.reader import Reader
from factcheck.nlp.models.rewriter import Rewriter
from factcheck.nlp.models.runtime import Runtime
from factcheck.nlp.models.tagger import Tagger
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.quality.classifier import Classifier

if TYPE_CHECKING:
    from factcheck.nlp.models.similarity import Embedder, Reranker


class Toolkit:
    def __init__(self, config: Config) -> None:
        self.names, self.languages, self.runtime = config.models, config.languages, Runtime.choose(config)
        self.explanation_steps = config.explanation_steps
        # By default the asker and the editor stand on the same base, and share its memory.
        self._generator = cache(self._load_generator)

    def _load_generator(self, name: str) -> tuple[Any, Any]:
        return self.runtime.load(transformers.AutoModelForSeq2SeqLM, name)

    @cached_property
    def verifier(self) -> Verifier:
        return Verifier(self.names.verifier, self.runtime, self.names.verifier_adapter)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.names.reader, self.runtime)

    @cached_property
    def asker(self) -> Asker:
        return Asker(*self._generator(self.names.questions), self.runtime)

    @cached_property
    def editor(self) -> Editor:
        tokenizer, base = self._generator(self.names.editor)
        return Editor(tokenizer, with_adapter(base, self.names.editor_adapter), self.runtime)

    @cached_property
    def detector(self) -> Detector:
        return Detector(self.names.detector, self.runtime, self.names.detector_adapter)

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier.read(locate(self.names.classifier))

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self.names.entities, self.runtime)

    @cached_property
    def language_model(self) -> LanguageModel:
        return LanguageModel(self.names.fluency, self.runtime)

    @cached_property
    def filler(self) -> Filler:
        return Filler(self.names.filler, self.runtime)

    def rewriter(self, name: str) -> Rewriter:
        return Rewriter(*self._generator(name), self.runtime)

    @cached_property
    def embedder(self) -> "Embedder":
        from factcheck.nlp.models.similarity import Embedder  # slow to import, and most checks never need it

        return Embedder(self.names.similarity, self.runtime)

    @cached_property
    def reranker(self) -> "Reranker":
        from factcheck.nlp.models.similarity import Reranker

        return Reranker(self.names.reranker, self.runtime)
