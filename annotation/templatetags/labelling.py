from collections.abc import Mapping, Sequence
from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("annotation/marked.html")
def marked(text: str, span: Sequence[int]) -> dict[str, Any]:
    start, end = span
    return {"before": text[:start], "within": text[start:end], "after": text[end:]}


@register.filter
def worded(value: str, words: Mapping[str, str]) -> str:
    return words.get(value, value)


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")
