"""A trained forest as plain arrays, so that it is stored without pickle and opens in any later release."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

from factcheck.nlp.errors import ModelError
from factcheck.nlp.quality.features import Features

FILE = "classifier_model.safetensors"
GOOD_FROM = 0.5
LEAF = -1


def matrix(rows: Sequence[Features], names: Sequence[str]) -> NDArray[np.float32]:
    return np.array([[row.get(name, 0) for name in names] for row in rows], np.float32).reshape(len(rows), len(names))


@dataclass(frozen=True)
class Classifier:
    """The nodes of all the trees stand in one list."""

    names: NDArray[np.uint8]  # of the features, a line each
    roots: NDArray[np.int32]
    children: NDArray[np.int32]  # left and right
    feature: NDArray[np.int16]
    threshold: NDArray[np.float64]
    good: NDArray[np.float32]  # the share of good questions at each node

    @classmethod
    def of_forest(cls, forest: Any, names: Sequence[str]) -> Self:
        """From a fitted scikit-learn forest."""
        trees = [estimator.tree_ for estimator in forest.estimators_]
        roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32)
        children = [np.column_stack([tree.children_left, tree.children_right]) for tree in trees]
        return cls(
            names=np.frombuffer("\n".join(names).encode(), np.uint8),
            roots=roots,
            children=np.concatenate(
                [np.where(nodes == LEAF, LEAF, nodes + root) for nodes, root in zip(children, roots, strict=True)],
                dtype=np.int32,
            ),
            feature=np.concatenate([tree.feature.clip(0) for tree in trees], dtype=np.int16),
            threshold=np.concatenate([tree.threshold for tree in trees]),
            good=np.concatenate([tree.value[:, 0, 1] for tree in trees], dtype=np.float32),
        )

    def rate(self, questions: Sequence[Features]) -> list[float]:
        """How likely each question is to be a good one."""
        values = matrix(questions, self.names.tobytes().decode().split("\n"))
        nodes = np.tile(self.roots, (len(values), 1))
        while (inner := self.children[nodes, 0] != LEAF).any():
            goes_right = np.take_along_axis(values, self.feature[nodes], axis=1) > self.threshold[nodes]
            nodes = np.where(inner, self.children[nodes, goes_right.astype(int)], nodes)
        return [float(share) for share in self.good[nodes].mean(axis=1)]

    def to_bytes(self) -> bytes:
        return bytes(save({field.name: getattr(self, field.name) for field in fields(self)}))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return cls(**load(data))

    @classmethod
    def read(cls, folder: Path) -> Self:
        try:
            return cls.from_bytes((folder / FILE).read_bytes())
        except (OSError, SafetensorError, TypeError) as error:
            raise ModelError(f"{folder} holds no question classifier: {error}") from error


def uncertainty(quality: float) -> float:
    """From 0, for a question that is surely good or surely bad, to 1."""
    return 1 - 2 * abs(quality - GOOD_FROM)
