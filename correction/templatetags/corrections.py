from typing import Any

from django import template
from django.utils.html import format_html

from correction.markup import is_in_doubt, tracked_changes
from factcheck.claims.models import VERDICTS, Claim
from factcheck.nlp import answers
from factcheck.nlp.results import SURE, UNSURE_BELOW, AnswerPair, Label

BADGE = '<span class="badge {}">{}</span>'
TONES: dict[str, str] = {Label.SUPPORTS: "yes", Label.REFUTES: "no", Label.NOT_ENOUGH_INFO: "open"}
register = template.Library()


@register.inclusion_tag("correction/tracked.html")
def tracked(before: str, after: str) -> dict[str, Any]:
    return {"changes": tracked_changes(before, after or before)}


@register.simple_tag
def verdict(label: str) -> str:
    return format_html(BADGE, TONES[label], dict(VERDICTS)[label])


@register.simple_tag
def verdict_on(claim: Claim) -> str:
    """Until a person has decided, a mere leaning is not shown as a verdict."""
    return format_html(BADGE, "unsure", "Unsure") if is_in_doubt(claim) else verdict(claim.verdict)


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
