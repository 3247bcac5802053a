"""Drafts, approvals and releases are never changed once written. A publication holds only where they stand."""

from secrets import token_hex

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.claims.models import VERDICTS, Claim
from factcheck.jobs.models import Job


def new_key() -> str:
    return token_hex(8)


class Outlet(models.Model):
    """How a project publishes."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    name = models.TextField()
    website = models.TextField(blank=True)
    scale = models.JSONField()  # ratings, worst first
    other_ratings = models.JSONField()  # that have no place on the scale
    needs_approval = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @property
    def ratings(self) -> list[str]:
        return [*self.scale, *self.other_ratings]


class Publication(models.Model):
    """A claim's fact-check, public or not."""

    class State(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        WITHDRAWN = "withdrawn"

    claim = models.OneToOneField(Claim, models.CASCADE, primary_key=True, related_name="publication")
    project = models.ForeignKey(Project, models.CASCADE, related_name="publications", db_index=False)
    # Its public name. The claim's number would tell strangers how much is unpublished.
    key = models.CharField(max_length=16, unique=True, default=new_key)
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    version = models.PositiveIntegerField(default=0)  # of the latest draft
    released_version = models.PositiveIntegerField(default=0)  # of the last one that went out
    released_at = models.DateTimeField(null=True)  # when the public page last changed

    class Meta:
        indexes = [models.Index(fields=["project", "released_at"], name="publications_by_release")]

    def __str__(self) -> str:
        return f"Fact-check of claim #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("publication", args=[self.project.slug, self.pk])

    @property
    def has_unpublished_draft(self) -> bool:
        return self.version > self.released_version


class Draft(models.Model):
    """One saved text, whole: nothing that happens to the claim or the scale afterwards can alter it."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="drafts", db_index=False)
    version = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    # Copied from the desk.
    claim = models.TextField()
    verdict = models.CharField(max_length=20, choices=VERDICTS, blank=True)  # none, until the claim is reviewed
    correction = models.TextField(blank=True)
    scale = models.JSONField()

    # Written by the author.
    headline = models.TextField(blank=True)
    speaker = models.TextField(blank=True)
    speaker_is_organisation = models.BooleanField(default=False)
    date = models.DateField(null=True)
    url = models.TextField(blank=True)
    rating = models.TextField(blank=True)
    explanation = models.TextField(blank=True)  # "[2]" cites the second source
    sources = models.JSONField()  # passages, each with `cited` and the id of the `evidence` that it started as
    what_changed = models.TextField(blank=True)  # since the last release, for readers

    class Meta:
        constraints = [models.UniqueConstraint(fields=["publication", "version"], name="one_draft_per_version")]

    def __str__(self) -> str:
        return f"draft {self.version}"

    @property
    def follows_review(self) -> bool:
        """False once the decision that it reports has been undone, or replaced by another."""
        claim = self.publication.claim
        decided = (claim.text, claim.verdict, claim.correction)
        return claim.state == Claim.State.REVIEWED and decided == (self.claim, self.verdict, self.correction)

    @property
    def predates_withdrawal(self) -> bool:
        """Then neither its author nor its approvers knew why the page came down."""
        state, since = self.publication.state, self.publication.released_at
        return state == Publication.State.WITHDRAWN and since is not None and self.created_at <= since


class Approval(models.Model):
    draft = models.ForeignKey(Draft, models.CASCADE, related_name="approvals", db_index=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "by"], name="one_approval_per_person")]

    def __str__(self) -> str:
        return f"{self.by} approved {self.draft}"


class Release(models.Model):
    """A change to the public page: a draft goes out or, with none, the page is withdrawn."""

    publication = models.ForeignKey(Publication, models.CASCADE, related_name="releases")
    draft = models.OneToOneField(Draft, models.CASCADE, null=True, related_name="release")
    why = models.TextField(blank=True)  # it was withdrawn
    is_why_public = models.BooleanField(default=False)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Release #{self.pk}"


class Suggestion(models.Model):
    """An explanation by the machine. It stays apart from the drafts, so asking again overwrites nobody's words."""

    class Basis(models.TextChoices):
        RULING = "ruling", "the pasted text"
        NOTES = "notes", "the notes"
        EVIDENCE = "evidence", "the evidence"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="suggestions")
    job = models.OneToOneField(Job, models.RESTRICT, related_name="suggestion")
    basis = models.CharField(max_length=10, choices=Basis)
    texts = models.JSONField()  # each as [text, the id of its passage or null]
    lines = models.JSONField(default=list)  # each a `text` with its `sources`, as [index into texts, start, end]

    def __str__(self) -> str:
        return f"Suggestion #{self.pk}"
