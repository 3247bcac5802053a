"""Claims and evidence in; verdicts, questions and corrections out."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict
from typing import Any, Self

from factcheck.nlp.adapter import Tuning
from factcheck.nlp.config import NO_MODEL, Config
from factcheck.nlp.download import identify
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.methods import DEFAULT, METHODS
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.quality.features import Asked
from factcheck.nlp.quality.study import Study, study
from factcheck.nlp.results import Judgement, Result
from factcheck.nlp.stages import presets
from factcheck.nlp.stages.ask import ask
from factcheck.nlp.stages.explain import conclude
from factcheck.nlp.stages.propose import propose, start_editing
from factcheck.nlp.stages.sift import sift
from factcheck.nlp.stages.verify import verdicts, verify


class Pipeline:
    """Keep one and give it lists: models load on first use, and each stage runs across all the claims."""

    def __init__(self, config: Config | None = None) -> None:
        self.config = config or Config.from_environment()
        self.models = Toolkit(self.config)

    def tuned(self, tuning: Tuning) -> Self:
        """The same pipeline under a project's language and own models. The two share all else."""
        view = copy(self)
        view.models = self.models.tuned(tuning)
        return view

    def check(self, cases: Sequence[Case], method: str = DEFAULT) -> list[Result]:
        """One result for each case, in the same order."""
        return self.compare(cases, [method])[method]

    def compare(self, cases: Sequence[Case], methods: Sequence[str]) -> dict[str, list[Result]]:
        """As `check`, for several methods, doing once the work that they share."""
        if unknown := set(methods) - set(METHODS):
            raise ValueError(f"The method must be one of {', '.join(METHODS)}, not {unknown.pop()!r}.")
        self.models.prepare()
        findings, results = verify(cases, self.models), {}
        _ = self.models.reader  # loading it takes much memory for a moment, so not on top of the generators' own
        if DEFAULT in methods:
            edits = start_editing(findings, self.models)
            kept, dropped = sift(findings, ask(findings, self.models), self.models.classifier)
            proposals = propose(findings, kept, edits(), self.models)
            results[DEFAULT] = list(map(conclude, findings, kept, proposals, dropped))
        if chosen := [method for method in methods if method != DEFAULT]:
            pairs = presets.ask(findings, self.models)
            for method, proposals in presets.propose(findings, pairs, self.models, chosen).items():
                results[method] = list(map(conclude, findings, pairs, proposals))
        return results

    def verify(self, cases: Sequence[Case]) -> list[Judgement]:
        """The verdicts alone."""
        return [judgement for _, judgement in verdicts(cases, self.models)]

    def study(self, cases: Sequence[Case], method: str) -> list[list[Study]]:
        """Every question that the method asks about each case, with its features and its outcome."""
        findings = verify(cases, self.models)
        pairs = (ask if method == DEFAULT else presets.ask)(findings, self.models)
        asked = [
            Asked(finding.claim, (finding.focus if method == DEFAULT else finding.context).text, its, finding.judgement)
            for finding, its in zip(findings, pairs, strict=True)
        ]
        return study(asked, self.models)

    def warm_up(self) -> None:
        """Load the models that most claims need, and let each run once: the first call is the slowest."""
        self.models.prepare()
        if self.config.models.referee != NO_MODEL:
            self.models.referee.judge([("The bridge opened.", "It opened.")])
        self.check([Case("The bridge opened in 1931.", (Passage("The bridge opened in 1932."),))])

    def describe(self) -> dict[str, Any]:
        """The models and thresholds in use, to keep with results."""
        return {
            "models": {role: identify(name) for role, name in asdict(self.config.models).items()},
            "thresholds": asdict(self.config.thresholds),
            "precision": self.models.runtime.precision,
        }
