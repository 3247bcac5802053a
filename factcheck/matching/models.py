from django.db import models
from django.db.models import Q

from factcheck.accounts.models import Project
from factcheck.claims.models import Claim, ImportedFile
from factcheck.jobs.models import Job


class FactCheckFile(ImportedFile):
    holds = "fact-checks"
    project = models.ForeignKey(Project, models.CASCADE, related_name="factcheck_files")
    updated = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        counts = f"{self.added:,} added, {self.updated:,} updated, {self.skipped:,} already on the desk"
        return f"{counts}, {self.refused:,} refused"


class Precedent(models.Model):
    """Something that has been checked: a claim with a standing review, or a row of an imported file."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="precedents", db_index=False)
    text = models.TextField()  # never changed: workers remember it by the row's number
    vector = models.BinaryField(default=b"")
    embedder = models.CharField(max_length=200, blank=True)  # which made the vector; none yet, if empty
    claim = models.OneToOneField(Claim, models.CASCADE, null=True, related_name="precedent")

    file = models.ForeignKey(FactCheckFile, models.CASCADE, null=True, related_name="precedents")
    identity = models.CharField(max_length=32, blank=True)
    rating = models.TextField(blank=True)  # in the publisher's own words
    title = models.TextField(blank=True)
    url = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    speaker = models.TextField(blank=True)
    date = models.DateField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "identity"], condition=Q(file__isnull=False), name="one_copy_of_a_fact_check"
            ),
            models.CheckConstraint(
                condition=Q(claim=None, file__isnull=False) | Q(claim__isnull=False, file=None), name="one_origin"
            ),
        ]
        indexes = [models.Index(fields=["project", "embedder", "id"], name="precedents_by_embedder")]

    def __str__(self) -> str:
        return f"Precedent #{self.pk}"


class Lookup(models.Model):
    """The latest search for a claim's precedents."""

    claim = models.OneToOneField(Claim, models.CASCADE, primary_key=True, related_name="lookup")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="lookup")
    revision = models.PositiveIntegerField()
    among = models.CharField(max_length=100, blank=True)  # tells whether the precedents have changed since

    def __str__(self) -> str:
        return f"Lookup for claim #{self.pk}"


class Match(models.Model):
    lookup = models.ForeignKey(Lookup, models.CASCADE, related_name="matches")
    precedent = models.ForeignKey(Precedent, models.CASCADE, related_name="matches")
    score = models.FloatField()

    def __str__(self) -> str:
        return f"Match #{self.pk}"
