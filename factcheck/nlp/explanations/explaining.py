"""From a ruling, a reviewer's notes or the evidence to a short explanation."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.config import ENGLISH
from factcheck.nlp.context import LONGEST_SENTENCE
from factcheck.nlp.explanations.faithfulness import Source
from factcheck.nlp.explanations.grammar import corrected
from factcheck.nlp.explanations.merging import merged
from factcheck.nlp.explanations.options import MOST_SENTENCES, Selector
from factcheck.nlp.explanations.scoring import FEWEST_WORDS, word_count
from factcheck.nlp.explanations.search import Search
from factcheck.nlp.explanations.selecting import select
from factcheck.nlp.language import is_foreign
from factcheck.nlp.quotations import with_own_marks

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit


class Line(NamedTuple):
    text: str
    sources: tuple[int, ...]  # indexes into the sentences given: the one that was edited, then any that it stands for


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
    lines = [Line(text, (index,)) for index in chosen if (text := corrected(marked[index]))]
    steps = models.config.explanation_steps if steps is None else steps
    editable = [line for line in lines if len(line.text) <= LONGEST_SENTENCE]
    whole = " ".join(line.text for line in editable)
    if not steps or word_count(whole) <= FEWEST_WORDS or is_foreign(whole, [ENGLISH]):
        return lines
    edited = _post_edited(claim, editable, models, steps, seed)
    return sorted([*edited, *(line for line in lines if line not in editable)], key=lambda line: line.sources)


def _post_edited(claim: str, lines: Sequence[Line], models: "Toolkit", steps: int, seed: int) -> list[Line]:
    texts = [line.text for line in lines]
    names = [
        frozenset(span.of(text) for _, span in found)
        for text, found in zip(texts, models.tagger.entities(texts), strict=True)
    ]
    groups = merged(claim, list(map(Source, texts, names)), models)
    sources = [Source(texts[group[0]], frozenset().union(*(names[at] for at in group))) for group in groups]
    search = Search(claim, sources, models)
    search.edit(steps, seed)
    search.paraphrase()
    return [
        Line(draft.text, tuple(index for at in group for index in lines[at].sources))
        for draft, group in zip(search.drafts, groups, strict=True)
    ]
