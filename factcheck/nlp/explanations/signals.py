"""What marks a sentence as one of the reasons for a verdict. Nothing here needs labels."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from factcheck.nlp.quotations import quotations
from factcheck.nlp.words import content_stems, is_negated, numbers

Column = NDArray[np.floating]
Signals = dict[str, Column]

OPENING = 3  # sentences, over which the penalty for being early fades
NEIGHBOURS = 3
FULL_SENTENCE = 16  # words; being longer than this is no further merit
CUES = {
    "cites": r"(?i)\b(found|finds?|shows?|showed|according|data|evidence|records?|report\w*|stud(y|ies))\b",
    "furniture": r"\?\W*$|^\(|^[A-Z]{4,}[A-Z ]*:|(?i:\b(see (figure|table|chart)|read more)\b)",
    "expert": r"(?i)\b(professor|spokes\w+|director|expert|researcher)",
    "process": r"\b([Ww]e|us|[Oo]ur)\b",
    "contrast": r"(?i)^\W*(but|however|yet|in fact|actually|instead)\b",
}
# A sentence is compared with these, to tell a finding from the story of the check.
FINDINGS = [
    "There is no evidence that this is true.",
    "The story is fake and came from a satire site.",
    "The photo is real, but it was taken years earlier.",
    "Official figures show a different number.",
    "We found no record that he ever said this.",
    "The quote was taken out of context.",
    "The law does not say that.",
    "Experts agree that the figure is accurate.",
]
BACKGROUND = [
    "He did not respond to a request for comment.",
    "We decided to check the claim.",
    "The post has been shared thousands of times on Facebook.",
    "Read more about our work here.",
    "She made the remark in a speech during her campaign.",
]


def texts_to_embed(claim: str, sentences: Sequence[str]) -> list[str]:
    return [*sentences, claim, *FINDINGS, *BACKGROUND]


def signals(sentences: Sequence[str], vectors: Column) -> Signals:
    """`vectors` are the embeddings of `texts_to_embed`."""
    count = len(sentences)
    own, (claim,), findings, background = np.split(vectors, np.cumsum([count, 1, len(FINDINGS)]))
    index, others = np.arange(count), 1 - np.eye(count)
    place, relevance = (index + 0.5) / count, own @ claim
    quoted = np.array([sum(end - start for start, end in quotations(text)) / len(text) for text in sentences])
    return {
        # A ruling opens by telling who said what, up to the sentence that repeats the claim.
        "early": np.exp(-index / OPENING),
        "introduces": 1.0 * (index <= relevance[: max(OPENING, count // 3)].argmax()),
        # It comes back to its reasons, in the same words or in others, above all towards its end.
        "echoed": np.sort(own @ own.T * others)[:, -NEIGHBOURS:].mean(axis=1),
        "concludes": _shared_words(sentences) * others @ place / place.sum(),
        "leads_to_claim": np.append(relevance[1:], 0),
        "finding": own @ (findings.mean(axis=0) - background.mean(axis=0)),
        "denies": np.array(list(map(is_negated, sentences))) * (1 - quoted),
        "figures": np.array([min(len(numbers(text)) / 4, 1) for text in sentences]),
        "relevance": relevance,
        "place": place,
        "quoted": quoted,
        "length": np.log([min(len(text.split()), FULL_SENTENCE) for text in sentences]),
        **{name: np.array([float(bool(re.search(cue, text))) for text in sentences]) for name, cue in CUES.items()},
    }


def _shared_words(sentences: Sequence[str]) -> Column:
    """Cosines by TF-IDF, within this ruling."""
    rows = TfidfVectorizer(analyzer=lambda text: content_stems(text) or {text}).fit_transform(sentences)
    return np.asarray((rows @ rows.T).toarray())
