"""What makes two claims different claims, however alike they read."""

import re

from factcheck.nlp.words import content_stems, stem, tokens

LINK = re.compile(r"(https?://|pic\.twitter\.com/)\S+|\(@\w+\)")
TAG = re.compile(r"(?<!\w)[#@](\w+)")
WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z])|_")


def readable(text: str) -> str:
    """A post without its links, and with "#ClimateChange" as "Climate Change"."""
    words = TAG.sub(lambda tag: WORD_BREAK.sub(" ", tag[1]), LINK.sub(" ", text))
    return " ".join(words.split()) or text


def wording(text: str) -> tuple[str, ...]:
    """The same for two copies of a claim, whatever their capitals and quotation marks."""
    return tuple(token.key for token in tokens(text) if token.is_word or token.key not in "\"'`.,:;!()")


def difference(claim: str, other: str) -> str:
    """In words for a reader; empty if none is found. A detail that only one of them gives is no difference."""
    ours, theirs = (_numbers(text) for text in (claim, other))
    if (here := _only(ours, theirs)) and (there := _only(theirs, ours)):
        return f"it has {there} where this has {here}"
    if _negations(claim) % 2 != _negations(other) % 2:
        return "one of the two is negated"
    if _is_same_frame(claim, other) and (here := _names(claim, other)) and (there := _names(other, claim)):
        return f"it has {there} where this has {here}"
    return ""


def _numbers(text: str) -> dict[str, str]:
    return {token.number: token.text for token in tokens(text) if token.number}


def _only(these: dict[str, str], those: dict[str, str]) -> str:
    return ", ".join([written for value, written in these.items() if value not in those][:3])


def _negations(text: str) -> int:
    return sum(token.is_negation for token in tokens(text))


def _is_same_frame(claim: str, other: str) -> bool:
    """Only then does one name stand in another's place. A long post has many names that are beside the point."""
    ours, theirs = content_stems(claim), content_stems(other)
    return 2 * len(ours & theirs) >= max(len(ours), len(theirs))


def _names(text: str, other: str) -> str:
    """Capitalised words that the other text lacks. The first word is capitalised anyway."""
    shared = content_stems(other)
    names = [token for token in tokens(text)[1:] if token.is_content and token.text[0].isupper()]
    return ", ".join([token.text for token in names if stem(token) not in shared][:3])
