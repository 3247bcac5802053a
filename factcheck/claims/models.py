import datetime

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.accounts.paging import Place
from factcheck.formats.limits import MAX_ID_CHARS
from factcheck.formats.passages import passage_from_record
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label

MADE_UP_ID_CHARS = 20
# The queue's filters ride at the end of its indexes, so that one which matches little never reads the rows.
FILTERED = ["verdict", "has_correction", "upload", "owner"]
# Written out for people: a page never shows the dataset's label.
VERDICTS = [
    (Label.REFUTES.value, "The source says otherwise"),
    (Label.SUPPORTS.value, "The source backs this"),
    (Label.NOT_ENOUGH_INFO.value, "The source does not settle this"),
]


class ImportedFile(models.Model):
    """One imported file, and what became of its rows."""

    holds = ""
    project = models.ForeignKey(Project, models.CASCADE)
    name = models.CharField(max_length=255)
    added = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0)
    refused = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)  # the first of the refused rows, each as "line N: reason"
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.skipped:,} already on the desk, {self.refused:,} refused"


class Upload(ImportedFile):
    holds = "claims"
    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")


class Origin(models.TextChoices):
    """Of a claim's evidence."""

    GIVEN = "given"
    FOUND = "found"  # by a search, which the next check repeats
    OWN = "own"  # found in the source documents of the claim's article, and looked for nowhere else
    CHOSEN = "chosen"  # by a reviewer, starting from what was found


class Wording(models.Model):
    """What a claim says, and the evidence given with it."""

    revision = models.PositiveIntegerField(default=1)
    text = models.TextField()
    evidence = models.JSONField()
    origin = models.CharField(max_length=6, choices=Origin, default=Origin.GIVEN)
    speaker = models.TextField(blank=True)
    date = models.DateField(null=True)
    url = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def case(self) -> Case:
        return Case(self.text, tuple(map(passage_from_record, self.evidence)), self.origin != Origin.GIVEN)


class Claim(Wording):
    """The current revision of a claim, and where it stands on the desk."""

    class State(models.TextChoices):
        UNCHECKED = "unchecked"
        TO_REVIEW = "to_review"
        REVIEWED = "reviewed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="claims", db_index=False)
    reference = models.CharField(max_length=MAX_ID_CHARS)  # the row's own id, or else its fingerprint
    fingerprint = models.CharField(max_length=32)  # of the row as it first arrived
    upload = models.ForeignKey(Upload, models.SET_NULL, null=True, related_name="claims", db_index=False)
    created_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    created_at = models.DateTimeField(default=timezone.now)
    job = models.OneToOneField(Job, models.RESTRICT, related_name="claim")  # the latest search or check
    pointers = models.JSONField(default=list)  # evidence that is still to be looked up, each as [page, line]

    # Every change raises the version, and a form made for an older one is refused.
    version = models.PositiveIntegerField(default=1)
    # Copies of what the latest run and review say, so that the queue reads one table.
    state = models.CharField(max_length=10, choices=State, default=State.UNCHECKED)
    verdict = models.CharField(max_length=20, choices=VERDICTS, blank=True)
    correction = models.TextField(blank=True)
    has_correction = models.BooleanField(default=False)
    is_unsure = models.BooleanField(default=False)  # the latest run's
    is_indexed = models.BooleanField(default=False)  # its words; see `search`

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="owned_claims", db_index=False
    )
    deadline = models.DateTimeField(null=True)
    opened_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    opened_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "reference"], name="one_claim_per_id")]
        indexes = [
            models.Index("project", Place(), *FILTERED, name="claims_in_order"),
            models.Index("project", "state", Place(), *FILTERED, "job", name="claims_by_state"),
            models.Index("upload", Place(), "state", "verdict", "has_correction", name="claims_by_upload"),
            models.Index(
                fields=["owner", "project", "state", "id"], condition=Q(owner__isnull=False), name="claims_by_owner"
            ),
            models.Index(fields=["project", "id"], condition=Q(is_indexed=False), name="claims_to_index"),
        ]

    def __str__(self) -> str:
        return f"Claim #{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.project.slug, self.pk])

    @property
    def status(self) -> str:
        """The state, with an unchecked claim told apart as checking, failed or cancelled."""
        if self.state != self.State.UNCHECKED:
            return self.state
        return self.job.state if self.job.state in Job.STOPPED else "checking"

    @property
    def has_own_id(self) -> bool:
        return self.reference != self.fingerprint[:MADE_UP_ID_CHARS]

    @property
    def is_being_searched(self) -> bool:
        return self.job.is_open and self.job.queue == Queue.SEARCH

    @property
    def searched_up_to(self) -> datetime.date | None:
        return None if self.origin in (Origin.GIVEN, Origin.OWN) else self.date

    @property
    def is_overdue(self) -> bool:
        return bool(self.deadline and self.deadline < timezone.now() and self.state != self.State.REVIEWED)


class Revision(Wording):
    """A wording that has been replaced. Runs and reviews of it keep its number."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="revisions")
    replaced_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    replaced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["claim", "revision"], name="one_row_per_revision")]

    def __str__(self) -> str:
        return f"Revision {self.revision} of claim #{self.claim_id}"


class Comment(models.Model):
    claim = models.ForeignKey(Claim, models.CASCADE, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Comment #{self.pk}"
