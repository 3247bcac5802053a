"""Bytes to text. Each reader keeps its own place in the file, so several can run at once."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from factcheck.formats.limits import MAX_ROW_CHARS
from factcheck.formats.problems import BadFile

BLOCK_BYTES = 1 << 18
START_BYTES = 4096
CODE_FENCE = re.compile(r"```[A-Za-z]*\s*")  # comes along when a table is copied from Markdown
# When a subtitle is shown: in SRT or WebVTT, or in YouTube's SBV.
CUE_TIMING = re.compile(r"\s*\d+:\d\d?((:\d\d?){0,2}[.,]\d{1,3}|:\d\d)( *--> *\d+:\d|,\d:\d\d:\d\d\.\d{3}\s*$)")
ROW_TOO_LONG = f"the row is longer than the limit of {MAX_ROW_CHARS:,} characters"


def read_start(file: BinaryIO) -> bytes:
    """Enough of the file to tell its format. It is left rewound."""
    file.seek(0)
    start = file.read(START_BYTES)
    file.seek(0)
    return start


def read_chunks(file: BinaryIO) -> Iterator[str]:
    chunks, _ = webencodings.iter_decode(_blocks(file), "utf-8", errors="strict")
    return iter(chunks)


def check_encoding(file: BinaryIO) -> None:
    """Decode the whole file once, so that a bad byte near its end cannot leave it half imported."""
    line = 1
    try:
        for chunk in read_chunks(file):
            line += chunk.count("\n")
    except UnicodeDecodeError as error:
        line += error.object[: error.start].decode(error.encoding, "replace").count("\n")
        raise BadFile(
            f'line {line} is not UTF-8 text. In Excel, save the file as "CSV UTF-8" or as an .xlsx workbook '
            "with no password; in a text editor, save it with the encoding UTF-8"
        ) from None


def read_lines(file: BinaryIO) -> Iterator[str]:
    """Lines with their endings. Only CR and LF end one: `str.splitlines` would also cut a claim at U+2028.

    To keep memory flat, a line over MAX_ROW_CHARS loses its middle. It stays over the limit, for the caller to refuse.
    """
    rest = ""
    for chunk in read_chunks(file):
        *lines, rest = io.StringIO(rest + chunk, newline="").readlines()
        yield from lines
        if len(rest) > MAX_ROW_CHARS + 2:
            rest = rest[:MAX_ROW_CHARS] + rest[-2:]
    if rest:
        yield rest


def filled_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    for number, line in enumerate(read_lines(file), 1):
        line = line.removeprefix("\ufeff")  # files joined with `cat` keep a byte-order mark each
        if line and not line.isspace() and not CODE_FENCE.fullmatch(line):
            yield number, line


def _blocks(file: BinaryIO) -> Iterator[bytes]:
    offset = 0
    while True:
        file.seek(offset)
        if not (block := file.read(BLOCK_BYTES)):
            return
        offset += len(block)
        yield block
