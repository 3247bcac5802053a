"""JSON Lines out."""

import re
from collections.abc import Iterable
from hashlib import blake2b

import msgspec

NUMBER = re.compile("0|[1-9][0-9]{0,14}")
# JSON allows these raw, but many readers split lines on them.
LINE_BREAKS = {character.encode(): f"\\u{ord(character):04x}".encode() for character in "\u2028\u2029\x85"}
# NumPy's numbers are subclasses of `float`, which msgspec leaves to the hook.
_encoder = msgspec.json.Encoder(enc_hook=lambda value: float(value) if isinstance(value, float) else str(value))
encode = _encoder.encode


def json_lines(rows: Iterable[object]) -> bytes:
    lines = _encoder.encode_lines(rows)
    if not lines.isascii():
        for raw, escaped in LINE_BREAKS.items():
            lines = lines.replace(raw, escaped)
    return lines


def json_line(row: object) -> bytes:
    return json_lines([row])


def fingerprint(content: object) -> str:
    return blake2b(encode(content), digest_size=16).hexdigest()


def as_id(text: str) -> int | str:
    """A number, as FEVER's ids are, unless that would change it: "007" stays text, as does one too long for a float."""
    return int(text) if NUMBER.fullmatch(text) else text


def number_for(content: object) -> int:
    """An id of 15 digits that depends only on the content."""
    return 10**14 + int(fingerprint(content), 16) % (9 * 10**14)
