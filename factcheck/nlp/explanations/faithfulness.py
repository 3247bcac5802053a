"""An edited sentence must follow from its source, and keep what a fact-check turns on."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.explanations.quotations import quotations
from factcheck.nlp.explanations.syntax import has_verb
from factcheck.nlp.words import FUNCTION_WORDS, numbers, tokens

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FOLLOWS = 0.9  # the verifier's probability
# The verifier lets "he allegedly lied" become "he lied", so words that limit a statement are counted instead.
QUALIFIER = re.compile(
    r"""[%$£€] | \b(?: percent\w* | per | may | might | could | would | should | if | unless | whether | except | only
    | almost | nearly | roughly | approximately | (?:about|around|over|under|up\ to)(?=\ [$£€]?\d) | than | least
    | (?:un)?likely | possibl[ey] | probably | perhaps | apparently | \w+edly | seemingly | potentially | largely
    | mostly | partly | partially | generally | typically | usually | often | sometimes | rarely | hardly | barely
    | slightly | necessarily | technically | fals\w+ | wrong\w* | in(?:correct|accurate)\w* | mistaken\w* | fake
    | mislead\w* | according | said | says | told | wrote | claim(?:s|ed|ing) | alleg\w+
    | (?<=\ )(?:but|though|although) )\b""",
    re.VERBOSE | re.IGNORECASE,
)


class Source(NamedTuple):
    text: str
    entities: Sequence[str]

    def is_kept_by(self, edited: str) -> bool:
        """All that can be told without a model."""
        old, new = _words(self.text), _words(edited)
        names = _capitalised(self.text) | {word for entity in self.entities for word in _words(entity)}
        return (
            _limits(edited) == _limits(self.text)
            and names <= new
            and _capitalised(edited, start=0) - FUNCTION_WORDS <= old
            and _quoted(edited) == _quoted(self.text)
            and has_verb(edited)
        )


def follow(edits: Sequence[tuple[Source, str]], models: "Toolkit") -> list[bool]:
    judged = models.verifier.judge([(source.text, edited) for source, edited in edits])
    return [judgement.supports >= FOLLOWS for judgement in judged]


def _words(text: str) -> set[str]:
    return {token.key for token in tokens(text) if token.is_word}


def _capitalised(text: str, start: int = 1) -> set[str]:
    """The first word's capital tells nothing."""
    words = [token for token in tokens(text) if token.is_word]
    return {token.key for token in words[start:] if not token.text.islower() and token.key not in FUNCTION_WORDS}


def _limits(text: str) -> tuple[Counter[str], int, list[str]]:
    negations = sum(token.is_negation for token in tokens(text))
    return Counter(numbers(text)), negations, sorted(QUALIFIER.findall(text.lower()))


def _quoted(text: str) -> list[str]:
    return [span.of(text).strip('"“”,. ') for span in quotations(text)]
