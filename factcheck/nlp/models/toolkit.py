"""The models of one configuration, each loaded once, when first needed."""

from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import transformers

from factcheck.nlp.adapter import Adapter, Tuning
from factcheck.nlp.config import Config
from factcheck.nlp.download import locate
from factcheck.nlp.models import compiled
from factcheck.nlp.models.adapters import with_adapter
from factcheck.nlp.models.asker import Asker
from factcheck.nlp.models.detector import Detector
from factcheck.nlp.models.editor import Editor
from factcheck.nlp.models.endpoint import Endpoint
from factcheck.nlp.models.fluency import Filler, LanguageModel
from factcheck.nlp.models.generator import Generator, TorchGenerator
from factcheck.nlp.models.reader import Reader
from factcheck.nlp.models.reranker import Reranker
from factcheck.nlp.models.rewriter import Rewriter
from factcheck.nlp.models.runtime import Runtime
from factcheck.nlp.models.tagger import Tagger
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.quality.classifier import Classifier

if TYPE_CHECKING:
    from factcheck.nlp.models.similarity import Embedder


ADAPTED_KEPT = 4  # of each model, for as many projects; each takes about 300 MB


class Toolkit:
    __slots__ = ("__dict__", "tuning")

    def __init__(self, config: Config) -> None:
        self.config, self.names, self.runtime = config, config.models, Runtime.choose(config)
        self.tuning, self.endpoint = Tuning(), config.endpoint and Endpoint(config.endpoint)
        # Models that stand on the same base, as the asker and the editor do, share what memory they can.
        self._seq2seq = cache(partial(self.runtime.load, transformers.AutoModelForSeq2SeqLM))
        self._generator, self.prepare = cache(self._load_generator), cache(self._prepare)
        self._verifier = lru_cache(ADAPTED_KEPT)(self._load_verifier)
        self._editor = lru_cache(ADAPTED_KEPT)(self._load_editor)

    def tuned(self, tuning: Tuning) -> "Toolkit":
        """The same models, whichever of the two loads them, under a project's own adapters."""
        view = object.__new__(Toolkit)
        view.__dict__, view.tuning = self.__dict__, tuning
        return view

    def _load_generator(self, name: str, adapter: Adapter | None = None, is_own: bool = False) -> Generator:
        if not self.runtime.is_int8:
            tokenizer, base = self._seq2seq(name)
            return TorchGenerator(tokenizer, with_adapter(base, adapter), self.runtime)
        with TemporaryDirectory() as scratch:  # no copy is kept of a project's own weights, which a purge must erase
            folder = compiled.convert(name, adapter, Path(scratch)) if is_own else compiled.kept(name, adapter)
            return compiled.CompiledGenerator(name, folder, self.runtime)

    def _prepare(self) -> None:
        """Convert what needs it. That takes much memory, so it is best done before other models are loaded."""
        if self.runtime.is_int8:
            compiled.kept(self.names.questions, None)
            compiled.kept(self.names.editor, Adapter.named(self.names.editor_adapter))

    def _load_verifier(self, own: Adapter | None) -> Verifier:
        if own:
            return Verifier(own.base, self.runtime, own)
        return Verifier(self.names.verifier, self.runtime, Adapter.named(self.names.verifier_adapter))

    def _load_editor(self, own: Adapter | None) -> Editor:
        if own:
            return Editor(self._load_generator(own.base, own, is_own=True))
        return Editor(self._load_generator(self.names.editor, Adapter.named(self.names.editor_adapter)))

    @property
    def verifier(self) -> Verifier:
        return self._verifier(self.tuning.verifier)

    @property
    def languages(self) -> tuple[str, ...]:
        """That the verifier reads."""
        language = self.verifier.adapter and self.verifier.adapter.traits.get("language")
        return (language,) if language else self.config.languages

    @cached_property
    def referee(self) -> Verifier:
        """A larger verifier, for the claims that the first is in doubt about."""
        return Verifier(self.names.referee, self.runtime)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.names.reader, self.runtime)

    @cached_property
    def asker(self) -> Asker:
        return Asker(self._generator(self.names.questions))

    @property
    def editor(self) -> Editor:
        return self._editor(self.tuning.editor)

    @cached_property
    def detector(self) -> Detector:
        return Detector(self.names.detector, self.runtime, self.names.detector_adapter)

    @property
    def classifier(self) -> Classifier:
        return self.tuning.classifier or self._configured_classifier

    @cached_property
    def _configured_classifier(self) -> Classifier:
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
        return Rewriter(self._generator(name))

    @cached_property
    def embedder(self) -> "Embedder":
        from factcheck.nlp.models.similarity import Embedder  # slow to import, and most checks never need it

        return Embedder(self.names.similarity, self.runtime)

    @cached_property
    def reranker(self) -> Reranker:
        return Reranker(self.names.reranker, self.runtime)
