"""Undo the escapes and spaced punctuation of tokenised corpora such as FEVER. Ordinary text is left alone."""

import re
import unicodedata
from dataclasses import replace

from factcheck.nlp.inputs import Passage

ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "-COLON-": ":"}
ESCAPE = re.compile("|".join(ESCAPES))
TOKENISED = re.compile(rf"{ESCAPE.pattern}|\w ,\s| \.$|`` ")
RESPACING = [
    (re.compile(r"`` ?(.*?) ?(?:''|``)"), r'"\1"'),
    (re.compile(r" ([,.;:!?%]|'s|'re|'ve|'ll|n't)(?!\w)"), r"\1"),
    (re.compile(r"(?<=s) '(?= )"), "'"),
    (re.compile(r"([(\[{$£€]) +"), r"\1"),
    (re.compile(r" +([)\]}])"), r"\1"),
    (re.compile(r" -- "), " – "),
]


def normalised(text: str) -> str:
    """The one Unicode form (NFC) of all that is indexed or looked up: "é" has two spellings, and FEVER uses both."""
    return unicodedata.normalize("NFC", text)


def unescape(text: str) -> str:
    return ESCAPE.sub(lambda match: ESCAPES[match[0]], text)


def clean_text(text: str) -> str:
    if not TOKENISED.search(text):
        return text
    text = re.sub(" +", " ", unescape(text))
    for pattern, replacement in RESPACING:
        text = pattern.sub(replacement, text)
    return text


def clean_passage(passage: Passage) -> Passage:
    """A title without spaces is a page name: `Queen_-LRB-band-RRB-` is titled "Queen (band)"."""
    title = passage.title if " " in passage.title else unescape(passage.title).replace("_", " ")
    page = passage.page or (passage.title if title != passage.title else None)
    return replace(passage, text=clean_text(passage.text), title=title, page=page)
