"""Telling when text is in a language that the models do not know. They would judge it confidently all the same."""

from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

UNLIKELY = 0.005  # text that gives no clue, such as a number, scores 0.007 for every language
CHARACTERS_READ = 1_000


def is_foreign(text: str, known: Collection[str]) -> bool:
    """It must seem so with and without its capitalised words: English is full of foreign names and titles."""
    text = text[:CHARACTERS_READ]
    plain = " ".join(word for word in text.split() if not word[0].isupper())
    return _share(text, known) < UNLIKELY and _share(plain, known) < 2 * UNLIKELY


def _share(text: str, languages: Collection[str]) -> float:
    return sum(probability for language, probability in _identifier().rank(text) if language in languages)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
