"""The models that a project has trained, and which of them runs."""

from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from correction.models import ModelVersion
from factcheck.accounts import audit
from factcheck.accounts.models import Project, User
from factcheck.nlp.config import Config
from factcheck.nlp.download import identify, locate
from factcheck.nlp.quality.classifier import Classifier

QUESTIONS = "questions"


def of(project_id: int, model: str) -> QuerySet[ModelVersion]:
    return ModelVersion.objects.filter(project=project_id, model=model).defer("weights", "snapshot")


def live(project_id: int, model: str) -> ModelVersion | None:
    return of(project_id, model).filter(is_live=True).first()


@transaction.atomic
def add(project: Project, model: str, *, weights: bytes, snapshot: bytes, report: dict[str, Any]) -> ModelVersion:
    lock(project)
    number = (of(project.pk, model).aggregate(last=Max("number"))["last"] or 0) + 1
    return project.versions.create(model=model, number=number, weights=weights, snapshot=snapshot, report=report)


@transaction.atomic
def make_live(project: Project, model: str, version: ModelVersion | None, *, by: User | None) -> None:
    """With no version, the project goes back to the configured model."""
    lock(project)
    of(project.pk, model).filter(is_live=True).update(is_live=False)
    if version:
        ModelVersion.objects.filter(pk=version.pk).update(is_live=True)
    audit.record("made a model live", by=by, project=project, detail=f"{model}: {version or 'the default'}")


def live_classifier(project_id: int) -> tuple[str, Classifier]:
    """With the name that a run records for it."""
    version = live(project_id, QUESTIONS)
    if version:
        return str(version), _classifier(version.pk, version.created_at)
    name = Config.from_environment().models.classifier
    return identify(name), _configured(name)


@lru_cache(maxsize=16)
def _classifier(version_id: int, created_at: object) -> Classifier:
    """The time is part of the key, because a restored backup may give the id to another version."""
    return Classifier.from_bytes(bytes(ModelVersion.objects.values_list("weights", flat=True).get(pk=version_id)))


@lru_cache(maxsize=1)
def _configured(name: str) -> Classifier:
    return Classifier.read(locate(name))


def lock(project: Project) -> None:
    list(Project.objects.select_for_update(no_key=True).filter(pk=project.pk).values("pk"))
