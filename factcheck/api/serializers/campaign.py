from rest_framework import serializers as s

from annotation import models
from annotation.datasets.options import EVIDENCE, FORMATS
from annotation.datasets.splits import Balance
from annotation.labelling.resolution import Rule
from factcheck.api.serializers.base import Shape, whole_number


class Schedule(Shape):
    name = s.CharField(max_length=100, allow_blank=True, default="")
    deadline = s.DateTimeField()


class Wave(Schedule):
    number = whole_number(help_text="One more than the current wave's.")


class Sending(Shape):
    claim = whole_number(required=False)
    upload = whole_number(required=False)
    reviewed = s.BooleanField(default=False)


class FileSending(Shape):
    as_gold = s.BooleanField(default=False)


class LabelFile(s.ModelSerializer[models.LabelFile]):
    class Meta:
        model = models.LabelFile
        exclude = ["project", "created_by"]


class DatasetOptions(Shape):
    """As for `factcheck export`."""

    format = s.ChoiceField(list(FORMATS))
    evidence = s.ChoiceField(EVIDENCE, required=False)
    conflicts = s.ChoiceField([rule.value for rule in Rule], required=False)
    waves = s.ListField(child=s.IntegerField(), required=False, max_length=1_000)
    simulate_nei = s.BooleanField(default=False)
    double_conditions = s.BooleanField(default=False)
    shuffle = s.BooleanField(default=False)
    seed = s.IntegerField(required=False)
    splits = s.ChoiceField([balance.value for balance in Balance], required=False)
    shares = s.ListField(child=s.IntegerField(), required=False, max_length=3)
    card = s.BooleanField(default=False)
    credit = s.CharField(required=False, allow_blank=True)
    reviewed = s.BooleanField(default=False)


class DatasetPreview(Shape):
    rows = s.ListField(child=s.JSONField())
    summary = s.CharField(allow_blank=True)


class NewSnapshot(DatasetOptions):
    name = s.CharField()


class Snapshot(s.ModelSerializer[models.Snapshot]):
    class Meta:
        model = models.Snapshot
        exclude = ["project", "by"]
