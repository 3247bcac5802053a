from rest_framework import serializers as s

from annotation import models
from correction.models import ModelVersion
from factcheck.api.serializers.base import Shape, whole_number
from factcheck.api.serializers.jobs import Job


class Version(s.ModelSerializer[ModelVersion]):
    class Meta:
        model = ModelVersion
        fields = ["number", "is_live", "is_erased", "report", "created_at"]


class ChosenVersion(Shape):
    number = whole_number(allow_null=True, help_text="Null for the default model.")


class Retraining(s.ModelSerializer[models.Retraining]):
    job = Job()
    version = s.IntegerField(source="version.number", allow_null=True, default=None)

    class Meta:
        model = models.Retraining
        fields = ["id", "job", "version", "message"]


class LabelledFile(Shape):
    file = s.FileField(required=False, help_text="Labelled claims. Without it, the project's own work is used.")


class Evaluation(s.ModelSerializer[models.Evaluation]):
    job = Job()

    class Meta:
        model = models.Evaluation
        fields = ["id", "job", "source", "report"]
