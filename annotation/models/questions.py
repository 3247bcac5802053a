from django.conf import settings
from django.db import models
from django.utils import timezone

from correction.models import ModelVersion, Question, Trainable
from factcheck.accounts.models import Project
from factcheck.claims.models import VERDICTS
from factcheck.jobs.models import Job


class Specimen(models.Model):
    """A question, measured for the classifier."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="specimen")
    claim = models.TextField()  # as it was worded when the question was asked
    features = models.JSONField()  # those that are 0 are left out
    verdict = models.CharField(max_length=20, choices=VERDICTS)  # the verifier's, on the claim
    outcome = models.CharField(max_length=20, choices=VERDICTS)  # the verifier's, on the question's own correction

    def __str__(self) -> str:
        return f"Features of question #{self.pk}"


class Retraining(models.Model):
    """One attempt at a better model."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="retrainings")
    model = models.CharField(max_length=20, choices=Trainable)
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    given = models.JSONField(null=True)  # options, and any file's claims, until the attempt has ended
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    last_label = models.BigIntegerField()  # labels after this one count as new
    version = models.OneToOneField(ModelVersion, models.CASCADE, null=True, related_name="+")
    message = models.TextField(blank=True)  # how it ended
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Retraining #{self.pk}"


class Evaluation(models.Model):
    """Every method of correcting, measured on the same claims."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="evaluations")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    source = models.CharField(max_length=255)
    rows = models.JSONField(null=True)  # an uploaded file's claims, until they have been measured
    report = models.JSONField(null=True)  # figures only
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Evaluation #{self.pk}"
