"""Place's method: every differing answer is replaced, whatever the verdict, and nothing is gated."""

from collections.abc import Sequence

from factcheck.nlp.answers import fuzzy_similarity
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.context import Context
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.methods import PRESETS, Preset
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import AnswerPair, Proposal
from factcheck.nlp.stages.ask import answer
from factcheck.nlp.stages.verify import Finding


def ask(findings: Sequence[Finding], models: Toolkit) -> list[list[AnswerPair]]:
    """Questions with no answer in mind, put to the whole evidence; the reader must answer."""
    questions = models.asker.ask_openly([clean_text(finding.claim) for finding in findings])
    contexts = [Context.whole(finding.passages) for finding in findings]
    return answer(findings, questions, contexts, models, fuzzy_similarity, may_decline=False)


def propose(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], models: Toolkit, methods: Sequence[str]
) -> dict[str, list[list[Proposal]]]:
    """By method. Presets often arrive at the same wording, which is judged once."""
    changed = {method: _corrections(findings, pairs, models, PRESETS[method]) for method in methods}
    distinct = list(dict.fromkeys(entry for texts in changed.values() for entry in texts.items()))
    asked = [(findings[index].context.text, clean_text(text)) for index, text in distinct]
    judged = dict(zip(distinct, models.verifier.judge(asked), strict=True))
    return {
        method: [[Proposal(texts[i], method, judged[i, texts[i]])] if i in texts else [] for i in range(len(findings))]
        for method, texts in changed.items()
    }


def _corrections(
    findings: Sequence[Finding], pairs: Sequence[Sequence[AnswerPair]], models: Toolkit, preset: Preset
) -> dict[int, str]:
    claims = [finding.claim for finding in findings]
    rewritten = [replace_answers(*row, preset.most_similarity) for row in zip(claims, pairs, strict=True)]
    changed = {index: text for index, text in enumerate(rewritten) if text != claims[index]}
    if not changed or preset.least_cosine is None:
        return changed
    cosines = models.embedder.cosines([(claims[index], text) for index, text in changed.items()])
    return {i: changed[i] for i, cosine in zip(changed, cosines, strict=True) if cosine >= preset.least_cosine}


def replace_answers(claim: str, pairs: Sequence[AnswerPair], most_similarity: int) -> str:
    """Where claim answers overlap, the pair whose evidence answer is most confident wins."""
    edits: list[Edit] = []
    for pair in sorted(pairs, key=lambda pair: -pair.evidence_answer.confidence):
        span = pair.claim_answer.span
        differs = pair.claim_answer.text and pair.evidence_answer.text and pair.similarity <= most_similarity
        if differs and not any(span.overlaps(edit.span) for edit in edits):
            edits.append(Edit(span, pair.evidence_answer.text))
    return apply_edits(claim, edits)
