"""How alike two texts are."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from factcheck.nlp.download import locate
from factcheck.nlp.models.runtime import Runtime


class Embedder:
    def __init__(self, name: str, runtime: Runtime) -> None:
        self.model = SentenceTransformer(
            str(locate(name)), device=str(runtime.device), model_kwargs={"dtype": runtime.dtype}
        )

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A row of unit length for each text."""
        if not texts:
            return np.zeros((0, self.model.get_embedding_dimension()), np.float32)
        vectors = self.model.encode(list(texts), convert_to_tensor=True, show_progress_bar=False)
        return torch.nn.functional.normalize(vectors.float()).cpu().numpy()

    def cosines(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        distinct = list(dict.fromkeys(text for pair in pairs for text in pair))
        vectors = dict(zip(distinct, self.embed(distinct), strict=True))
        return [float(vectors[left] @ vectors[right]) for left, right in pairs]
