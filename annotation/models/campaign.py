from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import F, Func, Min, Q
from django.utils import timezone

from annotation.models.datasets import Snapshot
from annotation.models.labelling import Item, rarely_set
from factcheck.accounts.models import Project
from factcheck.claims.models import Claim, ImportedFile
from factcheck.formats.limits import MAX_ID_CHARS
from factcheck.jobs.models import Job

# Whether `as_id` would leave an id as text, in SQL that both databases can index.
IS_TEXT = (
    "(LTRIM(%(expressions)s, '0123456789') <> '' OR LENGTH(%(expressions)s) > 15"
    " OR (SUBSTR(%(expressions)s, 1, 1) = '0' AND %(expressions)s <> '0'))"
)
HAS_TEXT_ID = Q(
    *(Func(F(name), template=IS_TEXT, output_field=models.BooleanField()) for name in ("reference", "mutated_from")),
    _connector=Q.OR,
)
IS_TRANSLATED = Q(translator__gt="")


class Mutation(models.TextChoices):
    """FEVER's six."""

    REPHRASE = "rephrase", "Rephrase"
    NEGATE = "negate", "Negate"
    SUBSTITUTE_SIMILAR = "substitute_similar", "Swap for something similar"
    SUBSTITUTE_DISSIMILAR = "substitute_dissimilar", "Swap for something different"
    MORE_SPECIFIC = "more_specific", "More specific"
    MORE_GENERAL = "more_general", "More general"


class LabelFile(ImportedFile):
    """Its `added` and `skipped` count labels."""

    holds = "labels"
    project = models.ForeignKey(Project, models.CASCADE, related_name="label_files")
    claims = models.PositiveIntegerField(default=0)  # that were new
    without_evidence = models.PositiveIntegerField(default=0)  # SUPPORTS and REFUTES labels

    def __str__(self) -> str:
        return (
            f"{self.added:,} labels and {self.claims:,} claims added, {self.skipped:,} labels repeated or already on "
            f"the desk, {self.refused:,} rows refused; {self.without_evidence:,} labels kept without evidence"
        )


def with_later_snapshots(collector: Any, field: Any, statements: Any, using: str) -> None:
    """Purged text must not live on in a snapshot."""
    models.CASCADE(collector, field, statements, using)
    for project, since in statements.values_list("project").annotate(Min("created_at")):
        collector.collect(Snapshot.objects.filter(project=project, created_at__gte=since))


class Statement(models.Model):
    """A claim of a dataset. It never changes: a repair makes another, so old labels never attach to new text."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="statements", db_index=False)
    reference = models.CharField(max_length=MAX_ID_CHARS)  # its id in imports and exports
    text = models.TextField()
    date = models.DateField(null=True)  # nothing newer is evidence for it
    source = models.TextField(blank=True)  # the id of the paragraph that it was written from
    article = models.TextField(blank=True)  # claims of one article stay in one split
    mutated_from = models.CharField(max_length=MAX_ID_CHARS, blank=True)
    mutation = models.CharField(max_length=40, blank=True)
    is_condition = models.BooleanField(default=False)
    claim = models.ForeignKey(Claim, with_later_snapshots, null=True, related_name="statements", db_index=False)
    file = models.ForeignKey(LabelFile, models.CASCADE, null=True, related_name="statements", db_index=False)
    translator = models.TextField(blank=True)  # the model that translated it, if one did
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "reference"], name="one_statement_per_id")]
        indexes = [
            rarely_set("claim", "statements_by_claim"),
            rarely_set("file", "statements_by_file"),
            models.Index(fields=["project"], condition=HAS_TEXT_ID, name="statements_with_text_ids"),
            models.Index(fields=["project", "translator"], condition=IS_TRANSLATED, name="statements_translated"),
        ]

    def __str__(self) -> str:
        return f"Statement #{self.pk}"


class Scope(models.Model):
    """Copies of the passages that an item is shown with."""

    item = models.OneToOneField(Item, models.CASCADE, primary_key=True, related_name="scope")
    source = models.JSONField(default=dict)  # the paragraph that it comes from, if any
    passages = models.JSONField(default=list)
    page = models.TextField(blank=True)  # of an article that was sampled for nomination
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="scope")  # fills it, then judges from it

    def __str__(self) -> str:
        return f"Scope of item #{self.pk}"


class Repair(models.Model):
    """What an admin did about a faulty claim, and why."""

    class Act(models.TextChoices):
        REWORDED = "reworded"
        RESTORED = "restored"
        DROPPED = "dropped"

    item = models.ForeignKey(Item, models.CASCADE, related_name="repairs")
    act = models.CharField(max_length=10, choices=Act)
    why = models.TextField(blank=True)
    replacement = models.OneToOneField(Item, models.SET_NULL, null=True, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.by} {self.act} it"


class Flag(models.Model):
    item = models.ForeignKey(Item, models.CASCADE, related_name="flags")
    why = models.TextField()
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.by} flagged it"
