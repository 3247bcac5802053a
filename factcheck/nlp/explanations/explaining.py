"""From a ruling, a reviewer's notes or the evidence to a short explanation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.context import LONGEST_SENTENCE
from factcheck.nlp.explanations.faithfulness import Source
from factcheck.nlp.explanations.grammar import corrected
from factcheck.nlp.explanations.options import MOST_SENTENCES, Selector
from factcheck.nlp.explanations.quotations import with_own_marks
from factcheck.nlp.explanations.scoring import word_count
from factcheck.nlp.explanations.search import FEWEST_WORDS, Search
from factcheck.nlp.explanations.selecting import select
from factcheck.nlp.language import is_foreign

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit


class Line(NamedTuple):
    text: str
    sources: tuple[int, ...]  # indexes into the sentences that were given


def explain(
    claim: str,
    sentences: Sequence[str],
    models: "Toolkit",
    *,
    selector: Selector | None = None,
    most: int = MOST_SENTENCES,
    steps: int | None = None,
    seed: int = 0,
) -> list[Line]:
    """With no steps, the sentences are only selected and tidied."""
    chosen, marked = select(claim, sentences, models, selector, most), with_own_marks(sentences)
    texts = [corrected(marked[index]) for index in chosen]
    edited = _post_edited(claim, texts, models, models.explanation_steps if steps is None else steps, seed)
    return [Line(edited.get(text, text), (index,)) for text, index in zip(texts, chosen, strict=True)]


def _post_edited(claim: str, texts: Sequence[str], models: "Toolkit", steps: int, seed: int) -> dict[str, str]:
    texts = [text for text in texts if 0 < len(text) <= LONGEST_SENTENCE]
    if not steps or sum(map(word_count, texts)) <= FEWEST_WORDS or is_foreign(" ".join(texts), ["en"]):
        return {}
    named = zip(texts, models.tagger.entities(texts), strict=True)
    search = Search(claim, [Source(text, [span.of(text) for _, span in found]) for text, found in named], models)
    search.edit(steps, seed)
    search.paraphrase()
    return {draft.source.text: draft.text for draft in search.drafts}
