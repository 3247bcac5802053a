"""The dense index: one file for each embedding model, replaced whole, and searched exactly."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from factcheck.evidence.index.schema import digest

Rows = NDArray[Any]  # with the fields of `rows`
PATTERN = "vectors-*.npy"


def path_for(folder: Path, model: str) -> Path:
    """Vectors of one model mean nothing to another."""
    return folder / PATTERN.replace("*", f"{digest(model.encode()) % 2**64:016x}")


def rows(keys: Iterable[int], days: Iterable[int], vectors: NDArray[np.float32]) -> Rows:
    made = np.empty(len(vectors), [("key", "<i8"), ("day", "<i8"), ("vector", "<f4", vectors.shape[1])])
    made["key"], made["day"], made["vector"] = list(keys), list(days), vectors
    return made


def load(path: Path) -> Rows | None:
    try:
        loaded: Rows = np.load(path, mmap_mode="r")
    except FileNotFoundError:
        return None
    return loaded


def save(path: Path, parts: list[Rows]) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        np.save(file, np.concatenate(parts))
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def nearest(stored: Rows, vector: NDArray[np.float32], last_day: int) -> Iterator[tuple[int, NDArray[np.float32]]]:
    """Keys with their vectors, closest first."""
    allowed = np.flatnonzero(stored["day"] <= last_day)
    cosines = (stored["vector"] @ vector)[allowed]
    return ((int(stored["key"][row]), stored["vector"][row]) for row in allowed[np.argsort(-cosines)])
