"""Train an adapter, and try it against the model in use on claims that neither has seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import fmean
from typing import Any, NamedTuple, TypeVar

from factcheck.nlp.adapter import Adapter, Tuning
from factcheck.nlp.calibration import Calibration
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.errors import TooLittleData
from factcheck.nlp.evaluation.verdicts import score_verdicts
from factcheck.nlp.evaluation.wording import is_exact, sari
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.language import language_of
from factcheck.nlp.pipeline import Pipeline
from factcheck.nlp.quality.examples import FEWEST_TO_JUDGE, is_held_out
from factcheck.nlp.results import Judgement, Labelled
from factcheck.nlp.training.editor import train_editor
from factcheck.nlp.training.lora import Progress
from factcheck.nlp.training.pairs import Pair, editor_pairs, is_corrected
from factcheck.nlp.training.verifier import train_verifier

Item = TypeVar("Item")
Output = TypeVar("Output")
MOST_VERDICTS_JUDGED, MOST_CORRECTIONS_JUDGED, MOST_TO_CALIBRATE = 1_000, 200, 200
CLAIMS_AT_ONCE = 32


class Learned(NamedTuple):
    adapter: Adapter
    report: dict[str, Any]  # `scores` has the new model as "default"; `rival` is the one in use


@dataclass(frozen=True)
class Trial:
    pipeline: Pipeline  # as it is in use
    progress: Progress
    seed: int = 0
    base: str = ""
    calibrate: bool = True

    def run(self, model: str, rows: Sequence[Labelled], validation: Sequence[Labelled] = ()) -> Learned:
        """Without validation rows, about a fifth of the others are held out."""
        return {"verifier": self._verifier, "editor": self._editor}[model](rows, validation)

    def _verifier(self, rows: Sequence[Labelled], validation: Sequence[Labelled]) -> Learned:
        models = self.pipeline.models
        rows, held_out = _split(rows, validation)
        held_out = _enough(held_out, "labelled claims")[:MOST_VERDICTS_JUDGED]
        language = language_of((row.case.claim for row in rows), models.tuning.language or ENGLISH)
        usual = models.names.verifier if language in models.config.languages else models.names.multilingual
        # Calibration needs claims of its own: the model is too sure of those it learned, and the others judge it.
        spare = (row for row in rows if row.case.evidence and is_held_out(f"{row.case.claim}?"))
        aside = list(islice(spare, MOST_TO_CALIBRATE if self.calibrate else 0))
        unseen = {row.case.claim for row in aside}
        rows = [row for row in rows if row.case.claim not in unseen]
        self.progress("Making examples…")
        adapter, count = train_verifier(rows, models, self.base or usual, language, Random(self.seed), self.progress)

        def verdicts(tuning: Tuning, among: Sequence[Labelled], doing: str) -> list[Judgement]:
            return self._in_steps(self.pipeline.tuned(tuning).verify, [row.case for row in among], doing)

        if aside:
            judgements = verdicts(Tuning(language, adapter), aside, "Calibrating")
            adapter = adapter.having(calibration=Calibration.fit(judgements, [row.label for row in aside]))
        truths = [row.label for row in held_out]
        new = score_verdicts(verdicts(Tuning(language, adapter), held_out, "Judging the new model"), truths)
        old = score_verdicts(verdicts(models.tuning, held_out, "Judging the current model"), truths)
        return Learned(adapter, _report(adapter, language, count, len(held_out), new, old))

    def _editor(self, rows: Sequence[Labelled], validation: Sequence[Labelled]) -> Learned:
        models, random = self.pipeline.models, Random(self.seed)
        if language_of((row.case.claim for row in rows), ENGLISH) != ENGLISH:
            raise TooLittleData("The editor writes only English, and these claims are in another language.")
        self.progress("Making examples…")
        if validation or any(map(is_corrected, rows)):
            pairs, held_out = (editor_pairs(part, models, random) for part in _split(rows, validation))
        else:  # pairs are made from neighbouring claims, so they are split once made
            made = editor_pairs(rows, models, random)
            pairs, held_out = ([pair for pair in made if is_held_out(pair.true) == apart] for apart in (False, True))
        held_out = _enough(held_out, "corrections")[:MOST_CORRECTIONS_JUDGED]
        adapter = train_editor(pairs, models, random, self.progress)
        new = self._score_editor(models.tuning._replace(editor=adapter), held_out, "Judging the new model")
        old = self._score_editor(models.tuning, held_out, "Judging the current model")
        return Learned(adapter, _report(adapter, ENGLISH, len(pairs), len(held_out), new, old))

    def _score_editor(self, tuning: Tuning, pairs: Sequence[Pair], doing: str) -> dict[str, Any]:
        """By what a journalist would be shown, after the gate."""
        cases = [Case(pair.false, (Passage(pair.evidence),)) for pair in pairs]
        results = self._in_steps(self.pipeline.tuned(tuning).check, cases, doing)
        made = [(pair, result.correction or pair.false) for pair, result in zip(pairs, results, strict=True)]
        return {
            "sari": fmean(sari(pair.false, text, pair.true) for pair, text in made),
            "exact": fmean(is_exact(text, pair.true) for pair, text in made),
            "proposed": fmean(bool(result.correction) for result in results),
        }

    def _in_steps(
        self, run: Callable[[Sequence[Item]], list[Output]], items: Sequence[Item], doing: str
    ) -> list[Output]:
        outputs: list[Output] = []
        for start in range(0, len(items), CLAIMS_AT_ONCE):
            self.progress(f"{doing}: {start:,} of {len(items):,} claims…")
            outputs += run(items[start : start + CLAIMS_AT_ONCE])
        return outputs


def _split(rows: Sequence[Labelled], validation: Sequence[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    """To train on, and to judge on. No claim is on both sides."""
    held_out = [row for row in validation or rows if row.case.evidence and (validation or is_held_out(row.case.claim))]
    unseen = {row.case.claim for row in held_out}
    return [row for row in rows if row.case.claim not in unseen], held_out


def _enough(held_out: list[Item], what: str) -> list[Item]:
    if len(held_out) < FEWEST_TO_JUDGE:
        raise TooLittleData(
            f"Too few {what} with evidence: {len(held_out)} are held out to judge on, and it takes {FEWEST_TO_JUDGE}. "
            "About one in five is held out."
        )
    return held_out


def _report(
    adapter: Adapter, language: str, trained_on: int, held_out: int, new: dict[str, Any], old: dict[str, Any]
) -> dict[str, Any]:
    return {
        "base": adapter.base,
        "language": language,
        "trained_on": trained_on,
        "held_out": held_out,
        "scores": {"default": new},
        "rival": old,
    }
