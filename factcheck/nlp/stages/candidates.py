"""Wordings that might correct a claim."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from factcheck.nlp import answers
from factcheck.nlp.edits import adopt, substitute
from factcheck.nlp.gate import is_careful_edit
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import AnswerPair
from factcheck.nlp.stages.verify import Finding


class Candidate(NamedTuple):
    case: int  # the claim's place in the batch
    text: str
    source: str
    log_probability: float  # as the editor sees it


def from_editor(findings: Mapping[int, Finding], beams: int, models: Toolkit) -> list[Candidate]:
    prompts = {case: (finding.claim, finding.focus.text) for case, finding in findings.items()}
    found: dict[tuple[int, str], Candidate] = {}
    for case, rewrites in zip(prompts, models.editor.rewrite(list(prompts.values()), beams), strict=True):
        claim, evidence = prompts[case]
        for rewrite, log_probability in rewrites.items():
            if is_careful_edit(claim, text := adopt(claim, rewrite, evidence), evidence):
                found.setdefault((case, text), Candidate(case, text, "editor", log_probability))
    return list(found.values())


def from_answers(
    findings: Mapping[int, Finding], pairs: Sequence[Sequence[AnswerPair]], known: Sequence[Candidate], models: Toolkit
) -> list[Candidate]:
    """The evidence's answer in place of the claim's, wherever that gives a wording that is not yet known."""
    seen, prompts = {candidate[:2] for candidate in known}, {}
    for case, finding in findings.items():
        for pair in pairs[case]:
            if pair.evidence_answer.text and pair.similarity < answers.SAME:
                text = substitute(finding.claim, pair.claim_answer.span, pair.evidence_answer.text)
                if (case, text) not in seen and is_careful_edit(finding.claim, text, finding.focus.text):
                    prompts[case, text] = (finding.claim, finding.focus.text, text)
    scores = models.editor.log_probability(list(prompts.values()))
    return [Candidate(case, text, "answer", score) for (case, text), score in zip(prompts, scores, strict=True)]
