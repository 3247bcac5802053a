"""Gate the candidate corrections of refuted claims, and rank those that pass."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import log

from rapidfuzz.distance import Levenshtein

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.config import Thresholds
from factcheck.nlp.context import Context
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import AnswerPair, Judgement, Proposal
from factcheck.nlp.stages.candidates import Candidate, from_answers, from_editor
from factcheck.nlp.stages.verify import Finding
from factcheck.nlp.words import tokens

BEAMS, WIDE_BEAMS = 4, 12
MOST_PROPOSALS = 3
ENTAILMENT_WEIGHT, CONTRADICTION_WEIGHT, COST_PER_WORD = 20.0, 5.0, 0.3
CONVINCING = 0.8


def propose(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], models: Toolkit, thresholds: Thresholds
) -> list[list[Proposal]]:
    """Only a claim that the evidence refutes, with no sentence in its favour, is ever rewritten."""
    refuted = {
        case: finding
        for case, finding in enumerate(findings)
        if finding.judgement.refutes >= (thresholds.refuted_on_search if finding.retrieved else thresholds.refuted)
        and not finding.disputed
    }
    if not refuted:
        return [[] for _ in findings]
    first = from_editor(refuted, BEAMS, models)
    first += from_answers(refuted, pairs, first, models)
    passed = _gate(first, findings, models, thresholds)

    # A wider search turns up odder wordings, so it runs only where needed, and must clear a higher bar.
    lacking = {
        case: finding
        for case, finding in refuted.items()
        if not any(proposal.judgement.supports >= CONVINCING for proposal in passed[case])
    }
    tried = {candidate[:2] for candidate in first}
    second = [candidate for candidate in from_editor(lacking, WIDE_BEAMS, models) if candidate[:2] not in tried]
    for case, more in _gate(second, findings, models, replace(thresholds, follows=thresholds.follows_on_retry)).items():
        passed[case] += more
    return [_best(passed[case]) for case in range(len(findings))]


def _gate(
    candidates: Sequence[Candidate], findings: Sequence[Finding], models: Toolkit, thresholds: Thresholds
) -> defaultdict[int, list[Proposal]]:
    """Each test sees only what passed the one before, the cheapest first."""

    def judge(
        left: Mapping[Candidate, object], pair: Callable[[Finding, str], tuple[str, str]]
    ) -> dict[Candidate, Judgement]:
        asked = [pair(findings[candidate.case], clean_text(candidate.text)) for candidate in left]
        return dict(zip(left, models.verifier.judge(asked), strict=True))

    plausible = dict.fromkeys(c for c in candidates if c.log_probability >= thresholds.plausible)

    # Without this test the editor dodges: "Frozen is a film from 2003." becomes "Frozen is a film."
    against = judge(plausible, lambda finding, text: (text, clean_text(finding.claim)))
    against = {c: judgement for c, judgement in against.items() if judgement.refutes >= thresholds.contradicts}

    follows = judge(against, lambda finding, text: (finding.context.text, text))
    follows = {c: judgement for c, judgement in follows.items() if judgement.supports >= thresholds.follows}

    # It must answer the sentences that refuted the claim, and not be pieced together from others.
    partly_decided = {c: None for c in follows if len(findings[c.case].deciding) < len(findings[c.case].closest)}
    answers = judge(partly_decided, lambda finding, text: (Context.of(finding.passages, finding.deciding).text, text))
    follows = {c: whole for c, whole in follows.items() if answers.get(c, whole).supports >= thresholds.answers}

    # A real contradiction holds both ways; a vaguer wording fails in reverse.
    passed = defaultdict(list)
    for candidate, reverse in judge(follows, lambda finding, text: (clean_text(finding.claim), text)).items():
        score = (
            candidate.log_probability
            + ENTAILMENT_WEIGHT * log(follows[candidate].supports)
            + CONTRADICTION_WEIGHT * log(against[candidate].refutes * reverse.refutes)
            - COST_PER_WORD * _words_changed(findings[candidate.case].claim, candidate.text)
        )
        passed[candidate.case].append(Proposal(candidate.text, candidate.source, follows[candidate], score))
    return passed


def _best(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Wordings that differ only in punctuation, or in how a number is written, count once."""
    distinct: dict[tuple[str, ...], Proposal] = {}
    for proposal in sorted(proposals, key=lambda proposal: -proposal.score):
        distinct.setdefault(tuple(word.number or word.key for word in tokens(proposal.text) if word.is_word), proposal)
    return list(distinct.values())[:MOST_PROPOSALS]


def _words_changed(before: str, after: str) -> int:
    return Levenshtein.distance([token.key for token in tokens(before)], [token.key for token in tokens(after)])
