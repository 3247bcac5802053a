"""A published fact-check as plain text, to paste under an article or send to whoever made the claim."""

import datetime

from django.utils import dateformat, timezone

from publishing.editions import Edition


def notice(edition: Edition) -> str:
    said = f"{edition.speaker} said" if edition.speaker else "It was claimed"
    when = f" on {_day(edition.date)}" if edition.date else ""
    paragraphs = [
        f"{'Correction' if edition.correction else 'Fact-check'}, {_day(timezone.localdate(edition.published_at))}",
        f"{said}{when}: “{edition.claim}” Rating by {edition.publisher.name}: {edition.rating}.",
        edition.correction and f"It should read: “{edition.correction}”",
        edition.plain_explanation,
        *(f"Updated {_day(timezone.localdate(at))}: {text}" for at, text in edition.changes),
        f"The full fact-check: {edition.url}",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _day(date: datetime.date) -> str:
    return dateformat.format(date, "j F Y")
