from typing import NamedTuple

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from factcheck.accounts.models import Project
from factcheck.claims.models import Claim
from factcheck.jobs.models import Job
from factcheck.nlp.results import Span


class Sentence(NamedTuple):
    start: int
    end: int
    score: float  # how check-worthy it is
    wording: str  # as it would stand alone
    speaker: str
    unclear: str  # the pronoun that kept it from being checked

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Article(models.Model):
    """A text as it was given. Corrections are laid over it, so offsets into it stay true."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="articles", db_index=False)
    fingerprint = models.CharField(max_length=32)
    title = models.TextField(blank=True)
    text = models.TextField()
    url = models.TextField(blank=True)
    date = models.DateField(null=True)
    reading = models.JSONField(default=list)  # a `Sentence` for each, once the job is done
    job = models.OneToOneField(Job, models.RESTRICT, related_name="article")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "fingerprint"], name="one_copy_of_an_article")]
        indexes = [models.Index(fields=["project", "id"], name="articles_in_order")]

    def __str__(self) -> str:
        return f"Article #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.project.slug, self.pk])

    @property
    def name(self) -> str:
        return self.title or Truncator(self.text.lstrip()[:200].splitlines()[0].lstrip("# ")).chars(70) or str(self)

    @property
    def sentences(self) -> list[Sentence]:
        return [Sentence(*row) for row in self.reading]


class WordFile(models.Model):
    """The file that an article came in, so that tracked changes can go into it with its formatting."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="word_file")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Word file of article #{self.pk}"


class SourceDocument(models.Model):
    article = models.ForeignKey(Article, models.CASCADE, related_name="sources")
    name = models.TextField()
    url = models.TextField(blank=True)
    passages = models.JSONField()  # its sentences

    def __str__(self) -> str:
        return f"Source document #{self.pk}"


class Mark(models.Model):
    """A stretch of an article that makes a claim. Marks never overlap."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="marks", db_index=False)
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    wording = models.TextField()
    speaker = models.TextField(blank=True)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="mark")  # finds its evidence, and submits the claim
    claim = models.OneToOneField(Claim, models.CASCADE, null=True, related_name="mark")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "start"], name="one_mark_at_a_place")]

    def __str__(self) -> str:
        return f"Mark #{self.pk}"

    def get_absolute_url(self) -> str:
        return f"{self.article.get_absolute_url()}?mark={self.pk}"

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def passage(self) -> str:
        return self.span.of(self.article.text)

    @property
    def latest_job(self) -> Job:
        return self.claim.job if self.claim else self.job

    @property
    def status(self) -> str:
        """As a claim's."""
        if self.claim:
            return self.claim.status
        return self.job.state if self.job.state in Job.STOPPED else "checking"
