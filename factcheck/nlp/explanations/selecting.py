"""Choose the sentences of a ruling that justify its verdict."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from factcheck.nlp.config import NO_MODEL
from factcheck.nlp.download import locate
from factcheck.nlp.errors import ModelError
from factcheck.nlp.explanations.options import MOST_SENTENCES, Selector
from factcheck.nlp.explanations.signals import Signals, signals, texts_to_embed
from factcheck.nlp.explanations.syntax import has_verb
from factcheck.nlp.quotations import quotations, with_own_marks
from factcheck.nlp.words import content_stems

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

FILE = "selector.json"
Weights = Mapping[str, float]
# Round figures, chosen on PolitiHop's training rulings.
UNSUPERVISED: Weights = {
    "early": -5,
    "introduces": -1,
    "furniture": -1,
    "echoed": 2,
    "concludes": 7,
    "leads_to_claim": 0.5,
    "finding": 1.5,
    "cites": 0.4,
    "denies": 0.4,
    "figures": 0.3,
    "length": 0.3,
    "process": -0.3,
    "quoted": -0.2,
}


def select(
    claim: str,
    sentences: Sequence[str],
    models: "Toolkit",
    selector: Selector | None = None,
    most: int = MOST_SENTENCES,
) -> list[int]:
    """Indexes, in order. By default a trained selector is used where one is set."""
    indexes = candidates(claim, sentences)
    is_trained = models.names.selector != NO_MODEL
    if selector == Selector.SUPERVISED and not is_trained:
        raise ModelError("No selector is trained. Run factcheck train selector, and set FACTCHECK_MODEL_SELECTOR.")
    if selector == Selector.LEAD or len(indexes) <= most:
        return indexes[:most]
    found = signals_of(claim, sentences, indexes, models)
    is_supervised = is_trained and selector != Selector.UNSUPERVISED
    return best(indexes, found, _read(models.names.selector, found) if is_supervised else UNSUPERVISED, most)


def candidates(claim: str, sentences: Sequence[str]) -> list[int]:
    """Not blanks or repeats, nor headings and captions, which have no verb. Unless there is nothing else."""
    first = {text.strip(): index for index, text in reversed(list(enumerate(sentences))) if text.strip()}
    marked = with_own_marks(sentences)
    usable = [index for text, index in first.items() if has_verb(text) and not _only_quotes(claim, marked[index])]
    return sorted(usable or first.values())


def signals_of(claim: str, sentences: Sequence[str], indexes: Sequence[int], models: "Toolkit") -> Signals:
    marked = with_own_marks(sentences)
    vectors = models.embedder.embed(texts_to_embed(claim, [sentences[index] for index in indexes]))
    return signals([marked[index] for index in indexes], vectors)


def best(indexes: Sequence[int], found: Signals, weights: Weights, most: int = MOST_SENTENCES) -> list[int]:
    scores = np.sum([weight * found[name] for name, weight in weights.items()], axis=0)
    return sorted(indexes[at] for at in np.argsort(-scores, kind="stable")[:most])


def f1(chosen: Collection[int], annotated: Collection[int]) -> float:
    return 2 * len(set(chosen) & set(annotated)) / (len(chosen) + len(annotated))


def _only_quotes(claim: str, sentence: str) -> bool:
    """Shown alone, the claim would pass for a finding."""
    return quotations(sentence) == [(0, len(sentence))] and content_stems(sentence) <= content_stems(claim)


def _read(name: str, known: Collection[str]) -> Weights:
    try:
        weights = json.loads((locate(name) / FILE).read_bytes())
        return {signal: float(weights[signal]) for signal in known}
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise ModelError(f"{name} holds no selector that this version can use: {error!r}") from error
