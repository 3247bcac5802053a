from django.conf import settings
from django.db import models
from django.utils import timezone

from factcheck.accounts.models import Project


class Snapshot(models.Model):
    """An export, kept byte for byte."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="snapshots", db_index=False)
    name = models.CharField(max_length=100)
    options = models.JSONField()
    card = models.TextField()
    size = models.BigIntegerField()
    sha256 = models.CharField(max_length=64)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_snapshot_per_name")]

    def __str__(self) -> str:
        return self.name


class SnapshotPart(models.Model):
    snapshot = models.ForeignKey(Snapshot, models.CASCADE, related_name="parts")
    content = models.BinaryField()  # compressed with zlib

    def __str__(self) -> str:
        return f"Part of {self.snapshot}"
