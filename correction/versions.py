"""The models that a project has trained, and which of them runs."""

import gzip
import json
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from correction.models import ModelVersion, Trainable
from factcheck.accounts import audit
from factcheck.accounts.errors import Refusal
from factcheck.accounts.languages import name_of
from factcheck.accounts.models import Project, User
from factcheck.accounts.projects import lock
from factcheck.nlp.adapter import Adapter, Tuning
from factcheck.nlp.config import Config
from factcheck.nlp.download import identify, locate
from factcheck.nlp.quality.classifier import Classifier


def of(project_id: int, model: str) -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(project=project_id, model=model).defer("weights", "snapshot")


def live(project_id: int, model: str) -> ModelVersion | None:
    return of(project_id, model).filter(is_live=True).first()


def live_name(project_id: int, model: str) -> str:
    """As a run records it."""
    return str(live(project_id, model) or identify(getattr(Config.from_environment().models, Trainable(model).role)))


@transaction.atomic
def add(project: Project, model: str, *, weights: bytes, snapshot: bytes, report: dict[str, Any]) -> ModelVersion:
    lock(project)
    number = (of(project.pk, model).aggregate(last=Max("number"))["last"] or 0) + 1
    version = project.versions.create(model=model, number=number, weights=weights, snapshot=snapshot, report=report)
    erase_what_learned_purged_claims(project)
    version.refresh_from_db(fields=["is_erased"])
    return version


@transaction.atomic
def make_live(project: Project, model: str, version: ModelVersion | None, *, by: User | None) -> None:
    """With no version, the project goes back to the configured model."""
    lock(project)
    of(project.pk, model).filter(is_live=True).update(is_live=False)
    if version and not version.suits(project):
        raise Refusal(f"It reads {name_of(version.language)}. Make that the project's language first.")
    if version and not ModelVersion.objects.filter(pk=version.pk, is_erased=False).update(is_live=True):
        raise Refusal("That version was erased by a purge. Retrain to make another.")
    audit.record("made a model live", by=by, project=project, detail=f"{model}: {version or 'the default'}")


@transaction.atomic
def set_language(project: Project, language: str, *, by: User | None) -> None:
    """A live verifier for the old language would read none of the new claims, so it steps down."""
    lock(project)
    project.language = language
    project.save(update_fields=["language"])
    audit.record("set the language", by=by, project=project, detail=language)
    if (version := live(project.pk, Trainable.VERIFIER)) and not version.suits(project):
        make_live(project, Trainable.VERIFIER, None, by=by)


@transaction.atomic
def erase_what_learned_purged_claims(project: Project) -> None:
    """The editor writes text, so its weights could give a claim back. The other models give only scores."""
    lock(project)
    editors = of(project.pk, Trainable.EDITOR).filter(is_erased=False)
    for version_id, snapshot in editors.values_list("pk", "snapshot"):
        learned = {row["claim"] for row in map(json.loads, gzip.decompress(snapshot).splitlines()) if "claim" in row}
        if project.claims.filter(pk__in=learned).count() < len(learned):
            editors.filter(pk=version_id).update(weights=b"", is_erased=True, is_live=False)


def tuning(project: Project) -> Tuning:
    return in_use(project)[0]


def in_use(project: Project) -> tuple[Tuning, dict[str, str]]:
    """The project's own models, and their names by role."""
    found = list(project.versions.filter(is_live=True).defer("weights", "snapshot", "report"))
    models = {version.model: _loaded(version.model, version.pk, version.created_at) for version in found}
    return Tuning(project.language, **models), {Trainable(version.model).role: str(version) for version in found}


def live_classifier(project_id: int) -> Classifier:
    version = live(project_id, Trainable.CLASSIFIER)
    if version:
        return _loaded(version.model, version.pk, version.created_at)  # type: ignore[no-any-return]
    return _configured(Config.from_environment().models.classifier)


@lru_cache(maxsize=16)
def _loaded(model: str, version_id: int, created_at: object) -> Any:
    """The time is part of the key, because a restored backup may give the id to another version."""
    weights = bytes(ModelVersion.objects.values_list("weights", flat=True).get(pk=version_id))
    return (Classifier if model == Trainable.CLASSIFIER else Adapter).from_bytes(weights)


@lru_cache(maxsize=1)
def _configured(name: str) -> Classifier:
    return Classifier.read(locate(name))
