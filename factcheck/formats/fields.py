"""Single values, checked. `what` names the value in a message."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from factcheck.formats.limits import MAX_ID_CHARS, MAX_URL_CHARS
from factcheck.formats.problems import BadRow, quote

# What people type where there is no date or link. In a text field these words stay text.
PLACEHOLDERS = {"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"}
SURROGATE = re.compile("[\ud800-\udfff]")
ROUNDED_NUMBER = re.compile(r"\d([.,]\d+)?E\+\d\d")
BARE_ADDRESS = re.compile(r"www\.[\w-]+\.\w|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/", re.IGNORECASE)


def parse_text(value: object, what: str, limit: int) -> str:
    if not isinstance(value, str):
        if value is None:
            return ""
        raise BadRow(f"{what} must be text, not {quote(value)}")
    text = value.strip()
    if len(text) > limit:
        raise BadRow(f"{what} is longer than the limit of {limit:,} characters")
    if "\0" in text:
        raise BadRow(f"{what} holds a NUL character (\\u0000): remove it")
    if not text.isascii() and (half := SURROGATE.search(text)):
        raise BadRow(f"{what} holds half of a character (the lone surrogate \\u{ord(half[0]):x}): remove it")
    return text


def parse_name(value: object, what: str, limit: int) -> str:
    """Text that JSON may give as a whole number, such as the title 1984."""
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    return parse_text(str(value) if type(value) is int else value, what, limit)


def parse_id(value: object) -> str | None:
    text = parse_name(value, "the id", MAX_ID_CHARS)
    if "E+" in text and ROUNDED_NUMBER.fullmatch(text):
        raise BadRow(f"a spreadsheet has rounded the id to {text}: format the column as text and enter the ids again")
    return text or None


def parse_url(value: object, what: str) -> str:
    url = parse_text(value, what, MAX_URL_CHARS)
    if url.lower() in PLACEHOLDERS:
        return ""
    if BARE_ADDRESS.match(url):
        url = parse_text(f"https://{url}", what, MAX_URL_CHARS)
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and url.isprintable() and " " not in url:
            return url
    raise BadRow(f"{what} {quote(value)} must be one web address that starts with http:// or https://")
