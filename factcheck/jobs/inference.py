"""The models of this process. Only workers and commands ask for them, so only they import torch."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from factcheck import memory
from factcheck.jobs.kinds import Unavailable
from factcheck.nlp.errors import ModelError

if TYPE_CHECKING:
    from factcheck.accounts.models import Project
    from factcheck.nlp.pipeline import Pipeline


@cache
def load_pipeline() -> "Pipeline":
    # torch and transformers make many lasting objects, which the collector would walk again and again.
    gc.set_threshold(50_000)
    memory.share_between_threads()
    from factcheck.nlp.models.runtime import quieten
    from factcheck.nlp.pipeline import Pipeline

    quieten()
    return Pipeline()


def pipeline_of(project: "Project | None") -> "Pipeline":
    """In the project's language, with the models that it has trained."""
    return load_pipeline().tuned(import_string(settings.PROJECT_TUNING)(project)) if project else load_pipeline()


@contextmanager
def working_pipeline(project: "Project | None" = None) -> Iterator["Pipeline"]:
    """For jobs: if a model cannot be loaded, they stay queued."""
    try:
        yield pipeline_of(project)
    except ModelError as error:
        raise Unavailable(str(error)) from error
