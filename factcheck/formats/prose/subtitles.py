"""Transcripts saved as subtitles (SRT, WebVTT and SBV): the words, in a paragraph for each turn."""

import html
import re
from collections.abc import Iterable, Iterator

from factcheck.formats.prose.piece import Prose
from factcheck.formats.text import CUE_TIMING

LINES_ABOVE = 5  # the first timing may come after a title and a number
ROLLED_LINES = 4
WEBVTT = re.compile(r"\s*+WEBVTT\b")
UNSPOKEN = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
VOICE = re.compile(r"<v(?:\.[\w.]+)? ++([^<>]++)>")
SPEAKER = re.compile(r"([^\W\d_a-z][\w.'’-]*(?: [^\W_a-z][\w.'’-]*){0,3}): +")
NEW_TURN = re.compile(r">> *|[-–—] *(?![\d\s-])")  # a dash before a number may be its sign
STYLING = re.compile(r"</?([bciusv]|font|span|lang|ruby|rt)([ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}|[\u200e\u200f]", re.I)
SPACING = re.compile(r"\\[Nh]|<br ?/?>")


def is_subtitles(text: str) -> bool:
    return bool(WEBVTT.match(text)) or any(map(CUE_TIMING.match, _lines(text[:2_000].lstrip())[:LINES_ABOVE]))


def read_subtitles(text: str) -> Prose:
    turns: list[list[str]] = []
    speaker = ""
    for line in _unrolled(_cues(text)):
        voice, words = VOICE.search(line), _words(line)
        if marked := NEW_TURN.match(words):
            words, speaker = words[marked.end() :], ""
        name = _words(voice[1]) if voice else ""
        if not voice and (named := SPEAKER.match(words)):
            name, words = named[1], words[named.end() :]
        if marked or not turns or name not in ("", speaker):
            speaker = name
            turns.append([f"{name}:"] if name else [])
        turns[-1] += words.split()
    return Prose([" ".join(turn) for turn in turns if turn])


def _lines(text: str) -> list[str]:
    return [line.strip(" \t\ufeff") for line in text.replace("\r\r\n", "\n").splitlines()]


def _words(line: str) -> str:
    return " ".join(STYLING.sub("", html.unescape(SPACING.sub(" ", line))).split())


def _cues(text: str) -> list[list[str]]:
    """The lines of each. A cue runs to the next one's timing, since people leave blank lines inside them."""
    cues: list[list[str]] = [[]]
    is_webvtt, is_unspoken = bool(WEBVTT.match(text)), False
    lines = _lines(text)
    for before, line, after in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        is_own_block = is_webvtt and not before
        if CUE_TIMING.match(line):
            cues.append([])
            is_unspoken = False
        elif is_own_block and UNSPOKEN.match(line):
            is_unspoken = True
        elif CUE_TIMING.match(after) and (is_own_block or line.isdecimal()):
            continue  # the next cue's name or number
        elif not is_unspoken and (_words(line) or VOICE.search(line)):
            cues[-1].append(line)
    return cues


def _unrolled(cues: Iterable[list[str]]) -> Iterator[str]:
    """Live captions show the last lines again above each new one, or let a line grow word by word."""
    shown: list[tuple[list[str], str]] = []
    for cue in filter(None, cues):
        lines = [(VOICE.findall(line), _words(line)) for line in cue]
        rolled = next((count for count in range(ROLLED_LINES, 0, -1) if shown[-count:] == lines[:count]), 0)
        fresh = cue[rolled:]
        if shown and not rolled and (last := shown[-1][1])[-1:].isalnum() and lines[0][1].startswith(f"{last} "):
            fresh[0] = lines[0][1].removeprefix(last)
        yield from fresh
        shown = lines
