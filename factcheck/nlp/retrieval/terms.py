"""Text as search terms. An index and its queries must use the same language."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from threading import Lock

from Stemmer import Stemmer

from factcheck.nlp.words import FUNCTION_WORDS, NEGATIONS, unaccented

ENGLISH, UNSTEMMED = "en", "other"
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
    stem: Callable[[str], str] = str if language == UNSTEMMED else Stemmer(language, 0).stemWord
    one_at_a_time = Lock()  # a stemmer has state, and pages are served on threads

    @lru_cache(WORDS_REMEMBERED)
    def term(word: str) -> str:
        with one_at_a_time:
            return "".join(unaccented(stem(word)).split())[:LONGEST_TERM] or word[:LONGEST_TERM]

    return term
