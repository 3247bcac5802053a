"""Split a text, rate its sentences, and word them to stand alone."""

from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.articles.splitting import Sentence, split
from factcheck.nlp.articles.standalone import Wording, plain, stand_alone

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FEWEST_WORDS = 3


class Rated(NamedTuple):
    sentence: Sentence
    text: str  # made plain
    score: float
    is_check_worthy: bool


def rate(text: str, models: "Toolkit") -> list[Rated]:
    sentences = split(text)
    texts = [plain(sentence.span.of(text)) for sentence in sentences]
    return [
        Rated(sentence, words, one.score(in_article=True), one.is_check_worthy(in_article=True) and _asserts(words))
        for sentence, words, one in zip(sentences, texts, models.detector.rate(texts), strict=True)
    ]


def read(text: str, models: "Toolkit") -> list[tuple[Rated, Wording]]:
    rated = rate(text, models)
    texts = [one.text for one in rated]
    wordings = stand_alone([one.sentence for one in rated], texts, models.tagger.entities(texts))
    return list(zip(rated, wordings, strict=True))


def _asserts(sentence: str) -> bool:
    """Not a label, a question, or the line that introduces a list."""
    return len(sentence.split()) >= FEWEST_WORDS and not sentence.endswith(("?", ":"))
