"""Words, and the kinds of word that change what a claim says."""

import re
import unicodedata
from typing import NamedTuple

from factcheck.nlp.cleaning import ESCAPE, unescape
from factcheck.nlp.results import Span

TOKEN = re.compile(
    rf"""{ESCAPE.pattern}
    | (?:(?<![\w)])[-−])? \d+ (?:[.,]\d+)* (?!\w)                 # a number, with its sign and separators
    | ['’]s\b
    | \w [\w\u0300-\u036f\u064b-\u065f]* (?:['’](?!s\b)\w+)?      # a word, with its combining marks
    | \S""",
    re.VERBOSE,
)
PLAIN_MARKS = str.maketrans("‘’“”–—−", "''\"\"---")
NEGATIONS = frozenset({"not", "no", "never", "cannot", "neither", "nor", "none", "nothing", "nobody", "without"})
ARTICLES = frozenset({"a", "an", "the"})
FUNCTION_WORDS = ARTICLES | frozenset(
    """about after against all also am among and any are as at be because been before being between both but by can
    could did do does during each ever for from had has have he her hers him his how i if in into is it its may might
    more most much of off on only onto or other our out over she should since so some such than that their them then
    there these they this those through to under until up upon us very was we were what when where which while who
    whom whose why will with within would yet you 's""".split()  # noqa: SIM905
)
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
NUMBER_WORDS = {
    word: str(value)
    for value, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
        seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
    )
} | {
    word: word
    for word in """thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion half dozen
    twice first second third fourth fifth sixth seventh eighth ninth tenth""".split()  # noqa: SIM905
}


class Token(NamedTuple):
    text: str
    span: Span

    @property
    def key(self) -> str:
        return unaccented(self.text).lower()

    @property
    def is_word(self) -> bool:
        return any(map(str.isalnum, self.key))

    @property
    def is_content(self) -> bool:
        return self.is_word and self.key not in FUNCTION_WORDS and not self.is_negation

    @property
    def is_negation(self) -> bool:
        return self.key in NEGATIONS or self.key.endswith("n't")

    @property
    def number(self) -> str | None:
        """One spelling for "1,000" and "1000", "15th" and "15", "1970s" and "1970", or "three" and "3"."""
        if any(map(str.isdigit, self.text)):
            return re.sub(r",|(?<=\d)(st|nd|rd|th|s)$", "", self.key)
        return NUMBER_WORDS.get(self.key)


def tokens(text: str) -> list[Token]:
    return [Token(match[0], Span(*match.span())) for match in TOKEN.finditer(text)]


def unaccented(text: str) -> str:
    """With no accents or escapes, and with plain quotes and dashes."""
    if not text.isascii():
        letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
        text = "".join(letters).translate(PLAIN_MARKS)
    return unescape(text)


def stem(token: Token) -> str:
    """Rough on purpose: it only has to tell whether a word is echoed in another text."""
    return token.number or token.key.removesuffix("s")[:6]


def content_stems(text: str) -> set[str]:
    return {stem(token) for token in tokens(text) if token.is_content}


def numbers(text: str) -> list[str]:
    return [token.number for token in tokens(text) if token.number]


def is_negated(text: str) -> bool:
    return any(token.is_negation for token in tokens(text))


def indefinite_article(word: str) -> str:
    """By sound, as far as spelling shows it: an hour, an 18th, an NBA star, a European, a one-off."""
    if re.match(r"[A-Z]{1,3}\b", word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    sounds_like_vowel = (
        r"(?!eu|uni(?![nmd])|u[bfgkrst][aeior]|onc?e\b)[aeiou]|hour|hono|honest|heir|8|1[18](\d\d)?(?!\d)"
    )
    return "an" if re.match(sounds_like_vowel, unaccented(word).lower()) else "a"
