"""Dates as people spell them. Nothing is guessed: 01/02/2024 needs another date in the file to settle it."""

import datetime
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from dateutil import parser

from factcheck.formats.fields import PLACEHOLDERS, parse_text
from factcheck.formats.problems import BadRow, quote

MAX_DATE_CHARS = 100
YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)[ ./-]+(\d\d?)[ ./-]+(\d{4}|\d\d)(?![\d:])")
MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE)
# dateutil fills a missing part from its default, so an incomplete date comes out differently under these two.
DEFAULTS = (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 15))

# Tells whether the day comes before the month, or None. Called only for a date that could be read either way.
DayFirst = Callable[[], bool | None]


def unknown_order() -> None:
    return None


def parse_date(value: object, what: str, day_first: DayFirst = unknown_order) -> datetime.date | None:
    if value is None:
        return None
    if isinstance(value, datetime.date):
        return datetime.date(value.year, value.month, value.day)
    text = parse_text(str(value), what, MAX_DATE_CHARS)
    if text.lower() in PLACEHOLDERS:
        return None
    readings = _readings(text)
    if not readings:
        raise BadRow(f"{what} {quote(text)} is not a full date: write it as YYYY-MM-DD, such as 2024-03-31")
    if len(readings) == 1:
        return readings[0]
    if (order := day_first()) is None:
        raise BadRow(f"{what} {quote(text)} can be read in two ways: write {readings[0]} or {readings[1]}")
    return readings[0 if order else 1]


def shows_day_first(value: object) -> bool | None:
    """True for 31/01/2024, False for 01/31/2024, None for a value that shows no order."""
    if isinstance(value, str) and len(value) <= MAX_DATE_CHARS and (match := _year_last(value)):
        first, second = int(match[1]), int(match[2])
        if max(first, second) > 12 and _readings(value.strip()):
            return first > 12
    return None


def _year_last(text: str) -> re.Match[str] | None:
    return None if MONTH_NAME.search(text) else YEAR_LAST.search(text)


@lru_cache(maxsize=10_000)
def _readings(text: str) -> tuple[datetime.date, ...]:
    """Each date that the text can mean, the day-first one first. A time of day and its zone are dropped."""
    with suppress(ValueError):
        return (datetime.datetime.fromisoformat(text).date(),)
    if match := _year_last(text):
        first, second, year = match.groups()
        readings = []
        for day, month in (first, second), (second, first):
            with suppress(ValueError):
                pattern = "%d %m %Y" if len(year) == 4 else "%d %m %y"
                readings.append(datetime.datetime.strptime(f"{day} {month} {year}", pattern).date())
        return tuple(dict.fromkeys(readings))
    if MONTH_NAME.search(text) or re.match(r"\d{4}\D", text):
        with suppress(ValueError, ArithmeticError):
            one, other = (parser.parse(text, default=default, ignoretz=True).date() for default in DEFAULTS)
            if one == other:
                return (one,)
    return ()
