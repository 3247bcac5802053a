from typing import Any

from django import template

from correction.markup import tracked_changes
from factcheck.claims.models import VERDICTS
from factcheck.nlp import answers
from factcheck.nlp.results import SURE, UNSURE_BELOW, AnswerPair

register = template.Library()


@register.inclusion_tag("correction/tracked.html")
def tracked(before: str, after: str) -> dict[str, Any]:
    return {"changes": tracked_changes(before, after or before)}


@register.inclusion_tag("correction/verdict.html")
def verdict(label: str) -> dict[str, Any]:
    return {"style": label.split()[0].lower(), "words": dict(VERDICTS)[label]}


@register.filter
def sureness(confidence: float) -> str:
    return "sure" if confidence >= SURE else "fairly sure" if confidence >= UNSURE_BELOW else "unsure"


@register.filter
def comparison(pair: AnswerPair) -> str:
    if not pair.evidence_answer.text:
        return "No answer"
    return "Same" if pair.similarity >= answers.SAME else "Different"


@register.filter
def opinion(quality: float | None) -> str:
    """The classifier's, of a question."""
    return "–" if quality is None else "Good" if quality >= 0.65 else "Doubtful" if quality >= 0.35 else "Poor"
