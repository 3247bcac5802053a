"""How alike two texts are, and how well a sentence bears on a claim."""

from collections.abc import Sequence

import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from factcheck.nlp.download import locate
from factcheck.nlp.models.runtime import Runtime


class Embedder:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.model = SentenceTransformer(str(locate(name)), device=str(runtime.device))

    def cosines(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        left, right = (self.model.encode(list(side), convert_to_tensor=True) for side in zip(*pairs, strict=True))
        return [float(cosine) for cosine in self.model.similarity_pairwise(left, right)]


class Reranker:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.model = CrossEncoder(
            str(locate(name)),
            device=str(runtime.device),
            activation_fn=torch.nn.Identity(),
            model_kwargs={"dtype": runtime.dtype},
        )

    def relevance(self, claim: str, texts: Sequence[str]) -> list[float]:
        return [
            float(score) for score in self.model.predict([(claim, text) for text in texts], show_progress_bar=False)
        ]
