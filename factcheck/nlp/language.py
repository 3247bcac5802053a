"""Telling when text is in a language that the models do not know. They would judge it confidently all the same."""

from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice

from py3langid.langid import MODEL_FILE, LanguageIdentifier

UNLIKELY = 0.005  # text that gives no clue, such as a number, scores 0.007 for every language
LIKELY = 0.5
CHARACTERS_READ = 1_000
TEXTS_READ = 200


def is_foreign(text: str, known: Collection[str], expected: str = "") -> bool:
    """It must seem so with and without its capitalised words: English is full of foreign names and titles.

    Where a language is expected that is not known, it is the other way round: the text must show that it is not that.
    """
    text = text[:CHARACTERS_READ]
    if expected and expected not in known:
        return _share(text, known) < LIKELY
    plain = " ".join(word for word in text.split() if not word[0].isupper())
    return _share(text, known) < UNLIKELY and _share(plain, known) < 2 * UNLIKELY


def language_of(texts: Iterable[str], expected: str) -> str:
    """Of a collection. Close relatives are easily confused, so the expected one has the benefit of the doubt."""
    sample = list(islice(texts, TEXTS_READ))
    if 2 * sum(is_foreign(text, [expected]) for text in sample) <= len(sample):
        return expected
    return str(_identifier().classify(" ".join(sample))[0])


def _share(text: str, languages: Collection[str]) -> float:
    return sum(probability for language, probability in _identifier().rank(text) if language in languages)


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
