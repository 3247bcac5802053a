"""JSON Lines out."""

import json
import re
from hashlib import blake2b

NUMBER = re.compile("0|[1-9][0-9]{0,14}")
_encode = json.JSONEncoder(ensure_ascii=False, default=str).encode


def json_line(row: object) -> bytes:
    text = _encode(row)
    if not text.isascii():  # JSON allows these raw, but many readers split lines on them
        text = text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")
    return f"{text}\n".encode()


def fingerprint(content: object) -> str:
    return blake2b(_encode(content).encode(), digest_size=16).hexdigest()


def as_id(text: str) -> int | str:
    """A number, as FEVER's ids are, unless that would change it: "007" stays text, as does one too long for a float."""
    return int(text) if NUMBER.fullmatch(text) else text


def number_for(content: object) -> int:
    """An id of 15 digits that depends only on the content."""
    return 10**14 + int(fingerprint(content), 16) % (9 * 10**14)
