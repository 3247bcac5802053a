"""Text as search terms. An index and its queries must use the same language."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from threading import Lock

from Stemmer import Stemmer

from factcheck.nlp.config import ENGLISH
from factcheck.nlp.words import FUNCTION_WORDS, NEGATIONS, unaccented

UNSTEMMED = "other"
LANGUAGES = {
    "ar": "Arabic", "hy": "Armenian", "eu": "Basque", "ca": "Catalan", "cs": "Czech", "da": "Danish", "nl": "Dutch",
    "en": "English", "et": "Estonian", "fi": "Finnish", "fr": "French", "de": "German", "el": "Greek", "hi": "Hindi",
    "hu": "Hungarian", "id": "Indonesian", "ga": "Irish", "it": "Italian", "lt": "Lithuanian", "ne": "Nepali",
    "no": "Norwegian", "fa": "Persian", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian",
    "sr": "Serbian", "es": "Spanish", "sv": "Swedish", "ta": "Tamil", "tr": "Turkish", "yi": "Yiddish",
    UNSTEMMED: "Another language",
}  # fmt: skip
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: each character is a term
MARKS = "\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0b80-\u0bff"  # parts of words that \w leaves out
WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[{MARKS}])+")
ASCII_WORD = re.compile("[a-z0-9]+")  # the same for most text, in a third of the time
POSSESSIVE = re.compile(r"['’]s\b")
QUALIFIER = re.compile(r" \([^()]*\)$")
LONGEST_TERM = 40
WORDS_REMEMBERED = 500_000


def terms(text: str, language: str) -> list[str]:
    """Every word, stemmed and unaccented."""
    return list(map(_stemmer(language), _words(text)))


def keywords(text: str, language: str) -> list[str]:
    """The distinct terms that say what a text is about; all of them, for a text such as "The Who"."""
    words = _words(text)
    telling = [word for word in words if language != ENGLISH or not (word in FUNCTION_WORDS or word in NEGATIONS)]
    return list(dict.fromkeys(map(_stemmer(language), telling or words)))


def subject(title: str) -> str:
    """What a claim would call it: "Queen (band)" is about "Queen"."""
    return QUALIFIER.sub("", title)


def _words(text: str) -> list[str]:
    text = POSSESSIVE.sub("", text.lower())
    return ASCII_WORD.findall(text) if text.isascii() else WORD.findall(unicodedata.normalize("NFC", text))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    return _Terms(language).__getitem__


class _Terms(dict[str, str]):
    """Each word's term, remembered. Building an index spends much of its time here, and a plain dict is quickest."""

    def __init__(self, language: str) -> None:
        self._stem: Callable[[str], str] = str if language == UNSTEMMED else Stemmer(language, 0).stemWord
        # English writes "Beyoncé" either way. Other stemmers need the accents, to know an ending.
        self._prepare: Callable[[str], str] = unaccented if language == ENGLISH else str
        self._one_at_a_time = Lock()  # a stemmer has state, and pages are served on threads

    def __missing__(self, word: str) -> str:
        with self._one_at_a_time:
            if len(self) >= WORDS_REMEMBERED:
                self.clear()
            stem = unaccented(self._stem(self._prepare(word)))
            term = self[word] = ("".join(stem.split()) or word)[:LONGEST_TERM]
        return term
