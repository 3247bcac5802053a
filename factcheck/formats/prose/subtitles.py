"""Transcripts saved as subtitles (SRT and WebVTT): the words, in a paragraph for each turn."""

import html
import re
from itertools import groupby

from factcheck.formats.prose.piece import Prose

TIMING = re.compile(r"[\d:]{4,9}[.,]\d{1,3} *--> *\d")
START = re.compile(rf"\s*+(WEBVTT\b|(\d+\s+)?{TIMING.pattern})")
VOICE = re.compile(r"<v(?:\.[\w.]+)? ++([^<>]++)>")
SPEAKER = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d][\w.'’-]*){0,3}): +")
NEW_TURN = re.compile(r"(>>|-) +")
STYLING = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")


def is_subtitles(text: str) -> bool:
    return bool(START.match(text))


def read_subtitles(text: str) -> Prose:
    turns: list[list[str]] = []
    speaker = previous = ""
    for line in _spoken_lines(text):
        words = " ".join(html.unescape(STYLING.sub("", VOICE.sub(r"\1: ", line))).split())
        if not words or words == previous:  # rolling captions show each line twice
            continue
        previous = words
        if marked := NEW_TURN.match(words):
            words, speaker = words[marked.end() :], ""
        named = SPEAKER.match(words)
        if named and named[1] == speaker:
            words = words[named.end() :]
        elif named or marked or not turns:
            speaker = named[1] if named else ""
            turns.append([])
        turns[-1].append(words)
    return Prose([" ".join(turn) for turn in turns])


def _spoken_lines(text: str) -> list[str]:
    """A cue's words follow its timing. A block with no timing is a header, a note or a style."""
    spoken = []
    for _, block in groupby(text.splitlines(), bool):
        lines = list(block)
        timings = [index for index, line in enumerate(lines) if TIMING.match(line.strip())]
        for start, following in zip(timings, [*timings[1:], len(lines)], strict=False):
            numbered = following < len(lines) and lines[following - 1].strip().isdecimal()
            spoken += lines[start + 1 : following - numbered]
    return spoken
