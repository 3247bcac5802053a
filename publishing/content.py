"""What the author of a fact-check writes, checked. The page and the API both hand over a plain mapping."""

from collections.abc import Mapping
from typing import Any

from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.claims.changes import MAX_NOTE_CHARS, checked_text
from factcheck.formats.fields import parse_url
from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.problems import BadRow
from publishing import markers

Content = dict[str, Any]

MOST_SOURCES = 40
LONGEST_QUOTATION = 1_000
LONGEST_EXPLANATION = 10_000
TEXTS = {
    "headline": ("the headline", MAX_NAME_CHARS),
    "speaker": ("the speaker", MAX_NAME_CHARS),
    "rating": ("the rating", MAX_NAME_CHARS),
    "explanation": ("the explanation", LONGEST_EXPLANATION),
    "what_changed": ("the note on what changed", MAX_NOTE_CHARS),
}
FIELDS = [*TEXTS, "speaker_is_organisation", "date", "url", "sources"]


def checked(given: Mapping[str, Any]) -> Content:
    """Any part may be missing: a draft is saved as far as it goes."""
    sources = [source(fields, number) for number, fields in enumerate(given.get("sources", ()), start=1)]
    while sources and _is_empty(sources[-1]):  # only from the end, so that no source changes its number
        sources.pop()
    if len(sources) > MOST_SOURCES:
        raise Refusal(f"A fact-check can have {MOST_SOURCES} sources at most.")
    texts = {name: checked_text(given.get(name, ""), *rule) for name, rule in TEXTS.items()}
    if stray := markers.numbers(texts["explanation"]) - set(range(1, len(sources) + 1)):
        raise Refusal(f"The explanation cites [{min(stray)}], but there is no source {min(stray)}.")
    return {
        **texts,
        "speaker_is_organisation": bool(given.get("speaker_is_organisation")),
        "date": given.get("date"),
        "url": checked_url(given.get("url", ""), "the claim's link"),
        "sources": sources,
    }


def source(given: Mapping[str, Any], number: int) -> dict[str, Any]:
    whose = f"source {number}'s"
    fields = {
        "title": checked_text(given.get("title", ""), f"{whose} title", MAX_NAME_CHARS),
        "publisher": checked_text(given.get("publisher", ""), f"{whose} publisher", MAX_NAME_CHARS),
        "date": str(given["date"]) if given.get("date") else None,
        "url": checked_url(given.get("url", ""), f"{whose} link"),
        "text": checked_text(given.get("text", ""), f"{whose} quotation", LONGEST_QUOTATION),
        "cited": bool(given.get("cited")),
        "evidence": given.get("evidence"),
    }
    if fields["cited"] and _is_empty(fields):
        raise Refusal(f"Source {number} is cited, so it needs a title, a publisher, a link or a quotation.")
    return fields


def checked_url(url: str, what: str) -> str:
    try:
        return parse_url(url, what)
    except BadRow as error:
        raise Refusal(as_sentence(error)) from error


def _is_empty(fields: Mapping[str, Any]) -> bool:
    return not any(fields[name] for name in ("title", "publisher", "url", "text"))
