from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from factcheck.accounts import languages
from factcheck.nlp.config import ENGLISH


class User(AbstractUser):
    """A superuser is a site admin: they create projects and manage accounts, but read only their own projects."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(max_length=150, blank=True)
    # The provider and its id for the person.
    sso_subject = models.CharField(max_length=1000, null=True, unique=True, blank=True)

    def __str__(self) -> str:
        return self.name or self.username


class Role(models.TextChoices):
    REVIEWER = "reviewer"
    ANNOTATOR = "annotator"
    PRACTICE = "practice"  # an annotator whose work is kept out of all data
    ADMIN = "admin"


class Project(models.Model):
    name = models.CharField(max_length=100)
    slug = models.SlugField(unique=True, max_length=110)
    language = models.CharField(max_length=10, choices=languages.choices, default=ENGLISH)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    """One role of one person in one project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user", "role"], name="one_row_per_role")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} in {self.project}"


class Invitation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    invitee = models.CharField(max_length=150)
    roles = models.JSONField()
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    expires_at = models.DateTimeField()
    places = models.PositiveIntegerField(default=1)  # how many more people may join by it; revoking leaves none

    def __str__(self) -> str:
        return f"Invitation for {self.invitee}"


class Token(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class AuditEvent(models.Model):
    """Who did what. It never holds the text of a claim, so it can outlive a purge."""

    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="events", db_index=False)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=50)
    claim = models.BigIntegerField(null=True)  # its number
    detail = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["project", "id"], name="events_of_project"),
            models.Index(fields=["claim", "project"], name="events_of_claim"),
        ]

    def __str__(self) -> str:
        return f"{self.actor or 'The operator'} {self.action} {self.detail}".strip()
