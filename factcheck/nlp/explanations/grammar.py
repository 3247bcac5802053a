"""Mend what copying a web page, or cutting a phrase out, leaves behind."""

import re

from factcheck.nlp.articles.standalone import plain
from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.words import indefinite_article

REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\bSee (Figure|Table|Chart) \d+( on \S+)? (?=[A-Z\"“])", ""),  # the explanation has no figure to see
        (r" ([,.;:!?)\]])(?![\w.]| \.)", r"\1"),
        (r"([(\[]) ", r"\1"),
        (r"^[,;:—–•* ]+", ""),
        (r"[,;:]+(?=[,;:]|[.!?]$)", ""),
        (r"(?<=\w\.)\.$", ""),
        (r"[,;:](?=[\"”]?$)", "."),
        (r"(?<=[\w%])$", "."),
        (r"\b(an?|the|of|to|and|which) \1 ", r"\1 "),
    ]
]
ARTICLE = re.compile(r"(^A|(?<= )a)n?(?= (?![hu])([a-z]{2}\w*))")  # before h and u, spelling does not tell


def corrected(sentence: str) -> str:
    """Spacing, stray punctuation, doubled words, "a" or "an", and the capital and the full stop."""
    text = plain(clean_text(sentence))
    for pattern, replacement in REPAIRS:
        text = pattern.sub(replacement, text)
    text = ARTICLE.sub(lambda match: match[1] + indefinite_article(match[2])[1:], text)
    return re.sub(r"^[a-z](?=[a-z'’-]*[ ,])", lambda match: match[0].upper(), text)  # but not "iPhone"
