from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.jobs.models import Job
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.retrieval.terms import LANGUAGES

if TYPE_CHECKING:
    from factcheck.evidence.index import Index

CORPORA = "corpora"  # in the data folder
UPLOAD = ".upload"


class Sources(models.Model):
    """What a project's admins allow to leave the machine. With no row, nothing does."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    wikipedia = models.BooleanField(default=False)
    wikipedia_language = models.CharField(max_length=20, default=ENGLISH)
    contact = models.CharField(max_length=200, blank=True)  # Wikipedia asks who is calling
    allow_links = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Wikipedia {'on' if self.wikipedia else 'off'}, links {'on' if self.allow_links else 'off'}"


class Corpus(models.Model):
    """A collection of documents. They are in its index, not in the database."""

    class Unit(models.TextChoices):
        SENTENCE = "sentence", "Sentences"
        PARAGRAPH = "paragraph", "Paragraphs"

    class Dense(models.TextChoices):
        AUTO = "auto", "If it takes only minutes"
        ON = "on", "Always"
        OFF = "off", "Never"

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora", db_index=False)
    name = models.CharField(max_length=100)
    language = models.CharField(max_length=10, choices=sorted(LANGUAGES.items(), key=lambda pair: pair[1]))
    unit = models.CharField(max_length=10, choices=Unit)
    dense = models.CharField(max_length=4, choices=Dense)
    key = models.UUIDField(default=uuid4, unique=True)  # names its folder, and is never used again
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_corpus_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus", args=[self.project.slug, self.pk])

    @property
    def folder(self) -> Path:
        return settings.HOME / CORPORA / self.key.hex

    def open(self) -> "Index":
        from factcheck.evidence.index import Index  # with numpy, which most commands never need

        return Index(self.folder, self.language)


class Change(models.Model):
    """A file that was added to a corpus, or a document that was taken out, and what came of it."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="changes")
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="corpus_change")  # none for the command
    name = models.TextField()  # of the file, or the id of the document
    upload = models.UUIDField(null=True)  # names the file while it waits
    removes = models.BooleanField(default=False)
    added = models.PositiveIntegerField(default=0)
    replaced = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)  # the first of those refused, each with its reason
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        counts = f"{self.added:,} added, {self.replaced:,} replaced, {self.unchanged:,} unchanged"
        return "removed" if self.removes else f"{counts}, {self.refused:,} refused"

    @property
    def file(self) -> Path:
        return self.corpus.folder / f"{self.upload}{UPLOAD}"


class Search(models.Model):
    """A question put to the sources, kept for as long as someone may be reading the answer."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="search")
    project = models.ForeignKey(Project, models.CASCADE, related_name="searches")
    query = models.TextField()
    claim = models.TextField()  # what the stances are towards
    before = models.DateField(null=True)
    results = models.JSONField(null=True)  # each a passage with its `stance` and `confidence`
    trouble = models.TextField(blank=True)  # with a source that could not be asked
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Search #{self.pk}"


class Passage(models.Model):
    """A passage exactly as a check cited it. Rows never change, so offsets into them stay true."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="passages", db_index=False)
    digest = models.CharField(max_length=32)
    title = models.TextField(blank=True)
    text = models.TextField()
    page = models.TextField(blank=True)
    line = models.BigIntegerField(null=True)
    url = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    date = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_copy_of_a_passage")]

    def __str__(self) -> str:
        return f"Passage #{self.pk}"
