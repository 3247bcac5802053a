"""Parts of speech and phrases, from the tagger and chunker that TextBlob carries in its package."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textblob.en import lexicon, parser

from factcheck.nlp.results import Span
from factcheck.nlp.words import unaccented

WORD = re.compile(r"(?:[A-Za-z]\.){2,}|\w+(?:(?:[-.'’/&]|[,:](?=\d))\w+)*|--|\S")
FINITE = {"VBZ", "VBP", "VBD", "MD"}
CONTRACTED_VERB = re.compile(r"\w+(n't|'re|'ve|'ll|'d|'m)|(it|that|there|here|he|she|what|who)'s")


class Word(NamedTuple):
    key: str
    span: Span
    tag: str  # Penn Treebank's
    opens_phrase: bool

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")


@lru_cache(maxsize=256)
def parse(sentence: str) -> Sequence[Word]:
    found = list(WORD.finditer(sentence))
    tagged = parser.find_tags([unaccented(match[0]) for match in found], context=lexicon.context)
    return [
        Word(
            text.lower(), Span(*match.span()), "MD" if CONTRACTED_VERB.fullmatch(text.lower()) else tag, chunk[0] == "B"
        )
        for match, (text, tag, chunk, _) in zip(found, parser.find_chunks(tagged), strict=True)
    ]


def has_verb(sentence: str) -> bool:
    return any(word.is_verb for word in parse(sentence))
