"""The sentences of an article's own source documents that bear on one of its claims."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from factcheck.nlp.articles.standalone import opening_pronoun
from factcheck.nlp.inputs import Passage
from factcheck.nlp.keywords import KeywordIndex
from factcheck.nlp.quotations import quotations
from factcheck.nlp.words import content_stems

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

SHORTLIST = 10
MOST_CITED = 3
RELEVANT = 0.0  # on the reranker's scale
MARGIN = 3.0  # below the best sentence
LONG_QUOTATION = 5  # telling words
LOOK_BACK = 2  # sentences, for who "she" is


class SourceSentences:
    def __init__(self, sentences: Sequence[Passage]) -> None:
        self.sentences = sentences
        self._index = KeywordIndex()
        self._index.update((number, self._in_context(number).text) for number in range(len(sentences)))

    def cite(self, claim: str, models: "Toolkit") -> tuple[Passage, ...]:
        """Best first; none if the documents do not speak of it."""
        hits = dict.fromkeys(map(self._in_context, self._index.search(claim, SHORTLIST)))
        passages = [passage for passage in hits if _echoes_quotations(passage.text, claim)]
        if not passages:
            return ()
        scores = dict(zip(passages, models.reranker.relevance(claim, [p.text for p in passages]), strict=True))
        floor, cited = max(RELEVANT, max(scores.values()) - MARGIN), list[Passage]()
        for passage in sorted(passages, key=lambda passage: -scores[passage]):
            if scores[passage] >= floor and not any(passage.text in other.text for other in cited):
                cited = [*(other for other in cited if other.text not in passage.text), passage]
        return tuple(cited[:MOST_CITED])

    def _in_context(self, number: int) -> Passage:
        """A sentence that opens with a pronoun brings the one before it."""
        first, own = number, self.sentences[number]
        while (
            first > max(0, number - LOOK_BACK)
            and opening_pronoun(self.sentences[first].text)
            and self.sentences[first - 1].page == own.page
        ):
            first -= 1
        return replace(self.sentences[first], text=" ".join(p.text for p in self.sentences[first : number + 1]))


def _echoes_quotations(text: str, claim: str) -> bool:
    """That someone said something else does not show a quotation to be wrong."""
    quoted = content_stems(" ".join(span.of(claim) for span in quotations(claim)))
    return len(quoted) < LONG_QUOTATION or 2 * len(quoted & content_stems(text)) >= len(quoted)
