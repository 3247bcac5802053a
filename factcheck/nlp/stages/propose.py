"""Gate the candidate corrections of refuted claims, and rank those that pass."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from math import log

from rapidfuzz.distance import Levenshtein

from factcheck.nlp.calibration import Calibration
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.config import Thresholds
from factcheck.nlp.gate import slots_emptied, swaps_compatible_facts
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.opposites import reversals
from factcheck.nlp.results import AnswerPair, Judgement, Label, Proposal
from factcheck.nlp.stages.candidates import Candidate, Draft, from_editor, from_endpoint, from_rules
from factcheck.nlp.stages.verify import Finding
from factcheck.nlp.words import tokens

BEAMS, WIDE_BEAMS = 4, 12
MOST_TRIED = 6  # of a claim's candidates in each round, the likeliest first
SHORT_EVIDENCE = 500  # characters
MOST_PROPOSALS = 3
RUNNER_UP_WITHIN = 3.0  # of the best score; further behind are mostly clumsier ways to say the same
ENTAILMENT_WEIGHT, CONTRADICTION_WEIGHT, COST_PER_WORD, COST_PER_SLOT = 20.0, 5.0, 0.3, 1.0
FOR_A_REVERSAL = 2.5  # the editor favours the source's verb, where the claim's own opposite is the smaller change
CONVINCING = 0.8
# The verifier was trained with many unsettled examples. Few candidates made from pointed evidence are.
EXPECTANT = Calibration(unsettled=-log(3))


def start_editing(findings: Sequence[Finding], models: Toolkit) -> Callable[[], list[Candidate]]:
    """The editor needs no answers, and one claim keeps only one core busy, so questions can be asked meanwhile."""
    drafts = _drafts(findings, [()] * len(findings), models.config.thresholds)
    return models.runtime.meanwhile(partial(from_editor, drafts, BEAMS, models.editor)) if drafts else list


def propose(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], edits: Sequence[Candidate], models: Toolkit
) -> list[list[Proposal]]:
    thresholds, gate = models.config.thresholds, Gate(findings, models)
    if drafts := _drafts(findings, pairs, thresholds):
        first = [*edits, *from_rules(drafts, edits, models)]
        gate.admit(first + from_endpoint(drafts, first, models), thresholds.follows)

        # Searching further turns up odder wordings, so it is done only where needed, and they must clear a higher bar.
        halfway = gate.still_open(gate.half_mended())
        second = from_editor(halfway, BEAMS, models.editor)
        gate.admit(second + from_rules(halfway, second, models), thresholds.follows_on_retry)
        promising = {case: draft for case, draft in drafts.items() if _is_worth_a_wide_search(draft.finding)}
        gate.admit(from_editor(gate.still_open(promising), WIDE_BEAMS, models.editor), thresholds.follows_on_retry)
    return [_best(gate.passed[case]) for case in range(len(findings))]


def _drafts(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], thresholds: Thresholds
) -> dict[int, Draft]:
    """Only a claim that the evidence refutes, with no sentence in its favour, is ever rewritten."""
    return {
        case: Draft(finding, finding.claim, pairs[case])
        for case, finding in enumerate(findings)
        if finding.judgement.refutes >= _bars(finding, thresholds)[0] and finding.is_english and not finding.disputed
    }


def _is_worth_a_wide_search(finding: Finding) -> bool:
    """On long evidence it is slow and finds little. On searched evidence, a claim with no ready mend may be true."""
    return len(finding.context.text) <= SHORT_EVIDENCE and not finding.retrieved


def _bars(finding: Finding, thresholds: Thresholds) -> tuple[float, float]:
    """How sure the refutation must be: for any correction, and for one that swaps two facts that could both hold.

    Where most of the evidence is about other things, the verifier takes its silence for a refutation.
    """
    if finding.retrieved:  # its verdict has been doubted already
        return thresholds.refuted, thresholds.refuted_on_search
    if finding.is_pointed:
        return thresholds.refuted, thresholds.refuted
    return thresholds.refuted_loosely, thresholds.refuted_in_passing


@dataclass
class Gate:
    findings: Sequence[Finding]
    models: Toolkit
    passed: dict[int, list[Proposal]] = field(default_factory=lambda: defaultdict(list))
    tried: set[tuple[int, str]] = field(default_factory=set)
    still_refuted: list[Candidate] = field(default_factory=list)

    def still_open(self, drafts: Mapping[int, Draft]) -> dict[int, Draft]:
        return {
            case: draft
            for case, draft in drafts.items()
            if not any(proposal.judgement.supports >= CONVINCING for proposal in self.passed[case])
        }

    def half_mended(self) -> dict[int, Draft]:
        """Each claim's likeliest wording that changes its sense and is still false: there may be a second error."""
        ordered = sorted(self.still_refuted, key=lambda candidate: candidate.log_probability)
        return {c.case: Draft(self.findings[c.case], c.text, (), c.log_probability) for c in ordered}

    def admit(self, candidates: Sequence[Candidate], least_support: float) -> None:
        """Each claim's most promising candidate goes first. If it passes, many of the others are out of reach."""
        hopes = {c: self._promise(c) for c in self._likeliest([c for c in candidates if self._is_worth_trying(c)])}
        leaders = {candidate.case: candidate for candidate in sorted(hopes, key=hopes.__getitem__)}
        self._test({candidate: hopes.pop(candidate) for candidate in leaders.values()}, least_support)
        self._test(hopes, least_support)

    def _test(self, scores: dict[Candidate, float], least_support: float) -> None:
        """Each test can only lower a score, and sees only what passed the one before. The cheapest comes first."""
        findings, thresholds = self.findings, self.models.config.thresholds

        # Without this test the editor dodges: "Frozen is a film from 2003." becomes "Frozen is a film."
        against = self._judge(self._in_reach(scores), lambda finding, text: (text, clean_text(finding.claim)))
        scores = {
            c: scores[c] + CONTRADICTION_WEIGHT * log(judgement.refutes)
            for c, judgement in against.items()
            if judgement.refutes >= thresholds.contradicts
        }

        follows = self._judge(self._in_reach(scores), lambda finding, text: (finding.context.text, text))
        self.still_refuted += [c for c, judgement in follows.items() if judgement.label is Label.REFUTES]
        scores = {
            c: scores[c] + ENTAILMENT_WEIGHT * log(judgement.supports)
            for c, judgement in follows.items()
            if judgement.supports >= least_support
        }

        # It must answer the sentences that refuted the claim, and not be pieced together from others.
        in_part = [c for c in self._in_reach(scores) if len(findings[c.case].deciding) < len(findings[c.case].closest)]
        answers = self._judge(in_part, lambda finding, text: (finding.proof, text))
        scores = {c: score for c, score in scores.items() if answers.get(c, follows[c]).supports >= thresholds.answers}

        # A real contradiction holds both ways; a vaguer wording fails in reverse.
        reverse = self._judge(self._in_reach(scores), lambda finding, text: (clean_text(finding.claim), text))
        scores = {c: scores[c] + CONTRADICTION_WEIGHT * log(judgement.refutes) for c, judgement in reverse.items()}
        for c in self._in_reach(scores):
            self.passed[c.case].append(Proposal(c.text, c.source, follows[c], scores[c]))

    def _promise(self, candidate: Candidate) -> float:
        """Its score, if the verifier should have no doubt about it."""
        claim = self.findings[candidate.case].claim
        return (
            candidate.log_probability
            + FOR_A_REVERSAL * (candidate.text in reversals(claim))
            - COST_PER_WORD * _words_changed(claim, candidate.text)
            - COST_PER_SLOT * slots_emptied(claim, candidate.text)
        )

    def _in_reach(self, scores: Mapping[Candidate, float]) -> list[Candidate]:
        least = self.models.config.thresholds.score
        return [
            candidate
            for candidate, score in scores.items()
            if score >= max([least, *(rival.score - RUNNER_UP_WITHIN for rival in self.passed[candidate.case])])
        ]

    def _is_worth_trying(self, candidate: Candidate) -> bool:
        finding, thresholds = self.findings[candidate.case], self.models.config.thresholds
        return candidate.log_probability >= thresholds.plausible and (
            finding.judgement.refutes >= _bars(finding, thresholds)[1]
            or not swaps_compatible_facts(finding.claim, candidate.text)
        )

    def _likeliest(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        chosen: dict[int, list[Candidate]] = defaultdict(list)
        for candidate in sorted(candidates, key=lambda candidate: -candidate.log_probability):
            if candidate[:2] not in self.tried and len(chosen[candidate.case]) < MOST_TRIED:
                self.tried.add(candidate[:2])
                chosen[candidate.case].append(candidate)
        return [candidate for its in chosen.values() for candidate in its]

    def _judge(
        self, left: Sequence[Candidate], pair: Callable[[Finding, str], tuple[str, str]]
    ) -> dict[Candidate, Judgement]:
        asked = [pair(self.findings[candidate.case], clean_text(candidate.text)) for candidate in left]
        judged = zip(left, self.models.verifier.judge(asked), strict=True)
        return {c: EXPECTANT(judgement) if self.findings[c.case].is_pointed else judgement for c, judgement in judged}


def _best(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Wordings that differ only in punctuation, or in how a number is written, count once."""
    distinct: dict[tuple[str, ...], Proposal] = {}
    ranked = sorted(proposals, key=lambda proposal: -proposal.score)
    for proposal in takewhile(lambda proposal: proposal.score >= ranked[0].score - RUNNER_UP_WITHIN, ranked):
        distinct.setdefault(tuple(word.number or word.key for word in tokens(proposal.text) if word.is_word), proposal)
    return list(distinct.values())[:MOST_PROPOSALS]


def _words_changed(before: str, after: str) -> int:
    return Levenshtein.distance([token.key for token in tokens(before)], [token.key for token in tokens(after)])
