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
LONGEST_FRAGMENT = 12  # words and marks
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
    _find_verbs(tagged)
    return [
        Word(text.lower(), Span(*match.span()), tag, chunk[0] == "B")
        for match, (text, tag, chunk, _) in zip(found, parser.find_chunks(tagged), strict=True)
    ]


def has_verb(sentence: str) -> bool:
    """The tagger misses some, so a long sentence gets the benefit of the doubt."""
    return len(WORD.findall(sentence)) > LONGEST_FRAGMENT or any(word.is_verb for word in parse(sentence))


def _find_verbs(tagged: list[list[str]]) -> None:
    """The tagger knows few contractions, and takes "lists" for a noun and "listed" for a participle."""
    for pair in tagged:
        if CONTRACTED_VERB.fullmatch(pair[0].lower()):
            pair[1] = "MD"
    for (_, before), pair, (_, after) in zip(tagged, tagged[1:], tagged[2:], strict=False):
        if pair[1] in FINITE:
            return
        is_present = pair[1] == "NNS" and re.sub("e?s$", "ing", pair[0]) in lexicon and after not in FINITE
        has_object = after in ("DT", "JJ", "PRP$", "CD", "NNP", "NN", "NNS", "VBG")
        if before in ("NN", "NNP", "NNS", "PRP", "RB") and has_object and (is_present or pair[1] == "VBN"):
            pair[1] = "VBZ" if is_present else "VBD"
            return
