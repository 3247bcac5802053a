"""Ullrich's knowledge scope: the few passages that an annotator is given to work from."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.sources import Before, IndexedSource, interleaved, titled

if TYPE_CHECKING:
    from factcheck.nlp.models.toolkit import Toolkit

BY_NAMES, MOST_NAMES = 4, 5
CLUSTERS, FROM_EACH_CLUSTER = 2, 2
STORED_NEIGHBOURS, EMBEDDED_NEIGHBOURS = 128, 24


def knowledge_scope(
    text: str, before: Before, sources: Sequence[IndexedSource], models: "Toolkit", own_page: str | None = None
) -> list[Passage]:
    """Nothing comes from the text's own article, which the annotator has anyway."""
    named = [p for p in _by_names(text, before, sources, models) if p.page != own_page][:BY_NAMES]
    model, vector = models.names.similarity, models.embedder.embed([text])[0]
    near: dict[Passage, NDArray[np.float32]] = {}
    for source in sources:
        if source.has_vectors(model):
            near |= source.neighbours(model, vector, STORED_NEIGHBOURS, before)
        else:
            hits = source.search(text, EMBEDDED_NEIGHBOURS, before)
            near |= dict(zip(hits, models.embedder.embed(list(map(titled, hits))), strict=True))
    others = sorted((p for p in near if p.page != own_page and p not in named), key=lambda p: -near[p] @ vector)
    if len({near[passage].tobytes() for passage in others}) <= CLUSTERS:
        return named + others[: CLUSTERS * FROM_EACH_CLUSTER]
    clusters = KMeans(CLUSTERS, random_state=0).fit_predict(np.array([near[passage] for passage in others]))
    closest = (row for cluster in range(CLUSTERS) for row in np.flatnonzero(clusters == cluster)[:FROM_EACH_CLUSTER])
    return named + [others[row] for row in closest]


def _by_names(text: str, before: Before, sources: Sequence[IndexedSource], models: "Toolkit") -> list[Passage]:
    """A search for the text with each pair of its names stressed; with no name, a plain one."""
    names = list(dict.fromkeys(entity.span.of(text) for entity in models.tagger.entities([text])[0]))[:MOST_NAMES]
    pairs = list(combinations(names, min(2, len(names))))
    limit = 4 * BY_NAMES  # the first may all be from its own article
    stressed = interleaved(source.containing(pair, text, limit, before) for pair in pairs for source in sources)
    return interleaved([[*stressed, *interleaved(source.search(text, limit, before) for source in sources)]])
