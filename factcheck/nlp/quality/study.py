"""All that is kept about a question for training: every feature, and how its own correction fares."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.quality.features import ENTITY_KINDS, Asked, Features, rewritten, texts_of, wording_features
from factcheck.nlp.results import Label

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit


class Study(NamedTuple):
    features: Features
    outcome: Label  # the verifier's verdict on the question's fuzz100 correction


def study(claims: Sequence[Asked], models: "Toolkit") -> list[list[Study]]:
    tried = [[(asked.evidence, clean_text(rewritten(asked.claim, pair))) for pair in asked.pairs] for asked in claims]
    distinct = list(dict.fromkeys(pair for pairs in tried for pair in pairs if pair[0]))
    verdicts = {
        pair: judgement.label for pair, judgement in zip(distinct, models.verifier.judge(distinct), strict=True)
    }
    return [
        [Study(features, verdicts.get(pair, Label.NOT_ENOUGH_INFO)) for features, pair in zip(*both, strict=True)]
        for both in zip(all_features(claims, models), tried, strict=True)
    ]


def all_features(claims: Sequence[Asked], models: "Toolkit") -> list[list[Features]]:
    """The wording features, with Place's entity counts and cosine. Those that are 0 are left out."""
    questions = [(asked, pair) for asked in claims for pair in asked.pairs]
    texts = [text for asked, pair in questions for text in texts_of(pair, asked.evidence).values()]
    entities = dict(zip(texts, models.tagger.entities(texts), strict=True))
    cosines = models.embedder.cosines([(asked.claim, rewritten(asked.claim, pair)) for asked, pair in questions])
    from_models = iter(
        Counter(
            f"{name}_{entity.kind}"
            for name, text in texts_of(pair, asked.evidence).items()
            for entity in entities[text]
            if entity.kind in ENTITY_KINDS
        ).items()
        | {("correction_cosine", cosine)}
        for (asked, pair), cosine in zip(questions, cosines, strict=True)
    )
    return [
        [
            {name: round(+value, 4) for name, value in sorted((features | dict(next(from_models))).items()) if value}
            for features in wording_features(asked)
        ]
        for asked in claims
    ]
