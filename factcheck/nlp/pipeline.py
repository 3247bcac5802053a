"""Claims and evidence in; verdicts, questions and corrections out."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from factcheck.nlp.config import Config
from factcheck.nlp.download import identify
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.methods import DEFAULT, METHODS
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Judgement, Result
from factcheck.nlp.stages import presets
from factcheck.nlp.stages.ask import ask
from factcheck.nlp.stages.explain import conclude
from factcheck.nlp.stages.propose import propose
from factcheck.nlp.stages.verify import verify


class Pipeline:
    """Keep one and give it lists: models load on first use, and each stage runs across all the claims."""

    def __init__(self, config: Config | None = None) -> None:
        self.config = config or Config.from_environment()
        self.models = Toolkit(self.config)

    def check(self, cases: Sequence[Case], method: str = DEFAULT) -> list[Result]:
        """One result for each case, in the same order."""
        if method not in METHODS:
            raise ValueError(f"The method must be one of {', '.join(METHODS)}, not {method!r}.")
        findings = verify(cases, self.models)
        if method == DEFAULT:
            pairs = ask(findings, self.models)
            proposals = propose(findings, pairs, self.models, self.config.thresholds)
        else:
            pairs = presets.ask(findings, self.models)
            proposals = presets.propose(findings, pairs, self.models, method)
        return list(map(conclude, findings, pairs, proposals))

    def verify(self, cases: Sequence[Case]) -> list[Judgement]:
        """The verdicts alone."""
        return [finding.judgement for finding in verify(cases, self.models)]

    def warm_up(self) -> None:
        """Load the models that most claims need, and let each run once: the first call is the slowest."""
        self.check([Case("The bridge opened in 1931.", (Passage("The bridge opened in 1932."),))])

    def describe(self) -> dict[str, Any]:
        """The models and thresholds in use, to keep with results."""
        return {
            "models": {role: identify(name) for role, name in asdict(self.config.models).items()},
            "thresholds": asdict(self.config.thresholds),
            "precision": str(self.models.runtime.dtype).removeprefix("torch."),
        }
