"""How much of a text the evidence bears out, word by word."""

import re
from collections import defaultdict
from collections.abc import Set
from itertools import pairwise

from rapidfuzz import fuzz, process

from factcheck.nlp.words import Token, stem, tokens

NEARBY = 120  # characters either side of an answer
NEGATIVE_PREFIX = re.compile(r"(un|in|non|dis)\w{4,}(ed|le|ent|ant|al|ive)$")


class Source:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokens(text)
        self.words = [token for token in self.tokens if token.is_content]
        self.denies = any(token.is_negation for token in self.tokens)
        self.positions = defaultdict(list)
        for position, word in enumerate(stems := list(map(stem, self.words))):
            self.positions[word].append(position)
        self.stems, self.phrases, self.keys = set(stems), set(pairwise(stems)), [word.key for word in self.words]

    def coverage(self, text: str, name: str) -> dict[str, float]:
        words = content_words(text)
        stems = list(map(stem, words))
        missing = [word for word, key in zip(words, stems, strict=True) if key not in self.stems]
        gaps = [self._gap(*pair) for pair in pairwise(key for key in stems if key in self.stems)]
        return {
            f"{name}_words_unsourced": len(missing),
            f"{name}_names_unsourced": sum(word.text[0].isupper() for word in missing),
            f"{name}_numbers_unsourced": sum(bool(word.number) for word in missing),
            f"{name}_opposites_unsourced": sum(bool(NEGATIVE_PREFIX.match(word.key)) for word in missing),
            f"{name}_last_word_unsourced": bool(missing) and missing[-1] == words[-1],
            f"{name}_strangest_word_likeness": min(map(self._likeness, missing), default=100),
            f"{name}_words_sourced_share": share(set(stems), self.stems),
            f"{name}_phrases_sourced_share": share(set(pairwise(stems)), self.phrases),
            f"{name}_widest_gap_in_source": min(max(gaps, default=0), 20),
        }

    def around(self, answer: str) -> set[str]:
        """The words near where an answer first stands."""
        start = self._find(answer)
        near = range(start - NEARBY, start + len(answer) + NEARBY) if start >= 0 else ()
        return {stem(word) for word in self.words if word.span.start in near}

    def fit(self, lead_in: str, answer: str) -> float:
        """How many of the three words before a gap also stand just before the answer in the evidence."""
        start = self._find(answer)
        before = [token for token in self.tokens if token.is_word and token.span.end <= start][-4:]
        return share({stem(token) for token in tokens(lead_in)[-3:]}, set(map(stem, before)))

    def _find(self, answer: str) -> int:
        return self.text.find(answer) if answer else -1

    def _gap(self, first: str, second: str) -> int:
        return min(abs(one - other) for one in self.positions[first][:20] for other in self.positions[second][:20])

    def _likeness(self, word: Token) -> float:
        closest = process.extractOne(word.key, self.keys, scorer=fuzz.ratio)
        return closest[1] if closest else 0


def content_words(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.is_content]


def share(part: Set[object], whole: Set[object]) -> float:
    return len(part & whole) / len(part) if part else 0.0
