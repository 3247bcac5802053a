"""Ask questions about a claim, and answer each from the claim and from the evidence."""

from collections.abc import Callable, Sequence
from itertools import groupby

from factcheck.nlp import answers
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.context import Context
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import AnswerPair, Label, Span
from factcheck.nlp.stages.verify import Finding
from factcheck.nlp.words import Token, content_stems, stem, tokens

MOST_QUESTIONS = 3
WORDS_PER_QUESTION = 6  # a longer claim earns more questions


def ask(findings: Sequence[Finding], models: Toolkit) -> list[list[AnswerPair]]:
    aims = [(clean_text(finding.claim), _aims(finding)) for finding in findings]
    contexts = [finding.focus for finding in findings]
    return answer(findings, models.asker.ask_about(aims), contexts, models, answers.similarity, may_decline=True)


def answer(
    findings: Sequence[Finding],
    questions: Sequence[Sequence[str]],
    contexts: Sequence[Context],
    models: Toolkit,
    similarity: Callable[[str, str], int],
    *,
    may_decline: bool,
) -> list[list[AnswerPair]]:
    asked = [(index, question) for index, listed in enumerate(questions) for question in listed]
    from_claim = models.reader.answer([(text, findings[index].claim) for index, text in asked], may_decline=False)
    from_evidence = models.reader.answer(
        [(text, contexts[index].text) for index, text in asked], may_decline=may_decline
    )
    pairs: list[list[AnswerPair]] = [[] for _ in findings]
    for (index, question), claimed, stated in zip(asked, from_claim, from_evidence, strict=True):
        place = contexts[index].locate(stated.span) if stated.text else None
        pairs[index].append(AnswerPair(question, claimed, stated, place, similarity(claimed.text, stated.text)))
    return pairs


def _aims(finding: Finding) -> list[str]:
    """One question shows why a claim holds. Any other claim gets more, for the classifier to choose from."""
    if not finding.is_english:
        return []
    wanted = min(MOST_QUESTIONS, 1 + max(1, len(finding.claim.split()) // WORDS_PER_QUESTION))
    spans = suspects(finding.claim, finding.context.text)[: 1 if finding.judgement.label is Label.SUPPORTS else wanted]
    return [span.of(finding.claim) for span in spans] or [finding.claim]


def suspects(claim: str, evidence: str) -> list[Span]:
    """The claim's phrases, likeliest error first: those that the evidence lacks, then the others."""
    stated = content_stems(evidence)

    def kind(token: Token) -> int:
        """Numbers are more often wrong than names, and names than other words."""
        return token.is_content * (3 if token.number else 2 if token.text[0].isupper() else 1)

    phrases = []
    for weight, group in groupby(tokens(claim), key=kind):
        words = list(group)
        missing = [word for word in words if stem(word) not in stated]
        if weight:
            part = missing if weight == 1 and missing else words  # a name stays whole
            span = Span(part[0].span.start, part[-1].span.end)
            phrases.append((bool(missing), bool(missing or span.start), weight, span))
    return [span for *_, span in sorted(phrases, reverse=True)]
