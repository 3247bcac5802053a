"""The models of this process. Only workers and commands ask for them, so only they import torch."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from factcheck.jobs.kinds import Unavailable
from factcheck.nlp.errors import ModelError

if TYPE_CHECKING:
    from factcheck.nlp.pipeline import Pipeline


@cache
def load_pipeline() -> "Pipeline":
    # torch and transformers make many lasting objects, which the collector would walk again and again.
    gc.set_threshold(50_000)
    # Huge pages for large tensors: beam search otherwise spends a sixth of its time on page faults.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    from factcheck.nlp.models.runtime import quieten
    from factcheck.nlp.pipeline import Pipeline

    quieten()
    return Pipeline()


@contextmanager
def working_pipeline() -> Iterator["Pipeline"]:
    """For jobs: if a model cannot be loaded, they stay queued."""
    try:
        yield load_pipeline()
    except ModelError as error:
        raise Unavailable(str(error)) from error
