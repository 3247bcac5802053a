"""An edited sentence must follow from its source, and keep what a fact-check turns on."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.explanations.syntax import has_verb
from factcheck.nlp.quotations import quotations
from factcheck.nlp.words import FUNCTION_WORDS, is_negated, numbers, tokens

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FOLLOWS = 0.9  # the verifier's probability
# The verifier lets "he allegedly lied" become "he lied", so words that limit a statement are counted instead.
LIMIT = re.compile(
    r"""[%$£€] | \b(?: percent\w* | per | if | unless | except\w* | than | (?<=\ )(?:but|though|although)
    | fals\w+ | wrong\w* | in(?:correct|accurate)\w* | mistaken\w* | fake | mislead\w* | altered | doctored | satir\w+
    | according | said | says | told | wrote | alleg\w+ )\b""",
    re.VERBOSE,
)
# One of these may go only along with the word that it hedges.
HEDGE = re.compile(
    r"""\b(?: may | might | could | would | should | whether | only | almost | nearly | roughly | approximately | least
    | (?:about|around|over|under|up\ to)(?=\ [$£€]?\d) | (?:un)?likely | possibl[ey] | probably | perhaps | apparently
    | \w+edly | seemingly | potentially | largely | mostly | partly | partially | generally | typically | usually
    | often | sometimes | rarely | hardly | barely | slightly | necessarily | technically | claim(?:s|ed|ing)
    | show(?:s|ed) | reported | suggest\w* | estimate[sd] | believe[sd]? | argue[sd]? )\b""",
    re.VERBOSE,
)


class Source(NamedTuple):
    text: str
    entities: frozenset[str] = frozenset()

    def is_covered_by(self, other: str) -> bool:
        """Whether the other text has all of its names and numbers, and denies something if it does."""
        names = _capitalised(self.text) | {word for entity in self.entities for word in _words(entity)}
        has_figures = set(numbers(self.text)) <= set(numbers(other))
        return names <= _words(other) and has_figures and is_negated(self.text) <= is_negated(other)

    def is_kept_by(self, edited: str) -> bool:
        """All that can be told without a model."""
        return (
            _limits(edited) == _limits(self.text)
            and _keeps_hedges(self.text.lower(), edited.lower())
            and self.is_covered_by(edited)
            and _capitalised(edited, start=0) - FUNCTION_WORDS <= _words(self.text)
            and _quoted(edited) == _quoted(self.text)
            and has_verb(edited)
        )


def follow(pairs: Sequence[tuple[str, str]], models: "Toolkit") -> list[bool]:
    """Whether the second of each pair follows from the first."""
    return [judgement.supports >= FOLLOWS for judgement in models.verifier.judge(pairs)]


def _words(text: str) -> set[str]:
    return {token.key for token in tokens(text) if token.is_word}


def _capitalised(text: str, start: int = 1) -> set[str]:
    """The first word's capital tells nothing."""
    words = [token for token in tokens(text) if token.is_word]
    return {token.key for token in words[start:] if not token.text.islower() and token.key not in FUNCTION_WORDS}


def _limits(text: str) -> tuple[Counter[str], int, list[str]]:
    negations = sum(token.is_negation for token in tokens(text))
    return Counter(numbers(text)), negations, sorted(LIMIT.findall(text.lower()))


def _quoted(text: str) -> list[str]:
    return [span.of(text).strip('"“”,. ') for span in quotations(text)]


def _keeps_hedges(source: str, edited: str) -> bool:
    old, new = (Counter(HEDGE.findall(text)) for text in (source, edited))
    lost = (source[match.end() :] for match in HEDGE.finditer(source) if new[match[0]] < old[match[0]])
    hedged = (next((token.key for token in tokens(rest) if token.is_content), "") for rest in lost)
    return new <= old and all(word and word not in _words(edited) for word in hedged)
