from collections.abc import Mapping, Sequence
from typing import Any

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe

from annotation.campaign.judging import MOST_SETS
from annotation.tasks import Work

BOX = '<input type="checkbox" name="set{n}" value="{key}" aria-label="In evidence set {n}" data-key="{n}"{on}>'
register = template.Library()


@register.inclusion_tag("annotation/marked.html")
def marked(text: str, span: Sequence[int]) -> dict[str, Any]:
    start, end = span
    return {"before": text[:start], "within": text[start:end], "after": text[end:]}


@register.filter
def worded(value: str, words: Mapping[str, str]) -> str:
    return words.get(value, value)


@register.filter
def lines_of(texts: Mapping[str, Sequence[str]] | str, key: str) -> str:
    return "\n".join(texts.get(key, ())) if isinstance(texts, Mapping) else ""


@register.simple_tag
def boxes(passage: Mapping[str, Any]) -> str:
    """A passage's row of the evidence grid. A page has a hundred boxes, which a template loop draws slowly."""
    key, ticked = escape(passage["key"]), passage.get("columns", ())
    return mark_safe("".join(BOX.format(n=n, key=key, on=" checked" * (n in ticked)) for n in range(1, MOST_SETS + 1)))


@register.filter
def first_unmet(tasks: Sequence[tuple[Work, int, int]]) -> Work:
    """Where to start: the first task whose quota is not met. Someone who has done nothing starts at the top."""
    has_begun = any(done for _, done, _ in tasks)
    return next((work for work, done, quota in tasks if has_begun and done < quota), tasks[0][0])


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")


@register.filter
def listed(one: object) -> list[object]:
    return [one]
