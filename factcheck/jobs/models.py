from django.db import models
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.accounts.paging import Place

# Not with IN, or SQLite would not see that a query fits the index.
HAS_STOPPED = models.Q(state="failed") | models.Q(state="cancelled")


class Priority(models.IntegerChoices):
    PERSON = 0, "Someone is waiting"
    PROGRAM = 5, "One claim from the API"
    BULK = 10
    IDLE = 20, "When nothing else is waiting"


class Job(models.Model):
    """A piece of work. What it concerns points at it, as a claim points at the job that checks it."""

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    OPEN = (State.QUEUED, State.RUNNING)
    STOPPED = (State.FAILED, State.CANCELLED)

    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=40)
    queue = models.CharField(max_length=20)
    priority = models.SmallIntegerField(choices=Priority)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    attempts = models.SmallIntegerField(default=0)
    lease = models.UUIDField(null=True)
    leased_until = models.DateTimeField(null=True)
    progress = models.CharField(max_length=200, blank=True)  # a long job's own words
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "queue", "priority", "id"], name="jobs_in_turn"),
            models.Index(fields=["project", "state", "queue", "priority", "id"], name="jobs_of_project"),
            models.Index("project", Place(), name="jobs_in_order"),
            models.Index("project", "state", Place(), name="jobs_by_state"),
            models.Index(
                fields=["queue", "finished_at", "project", "state"], condition=models.Q(state="done"), name="jobs_done"
            ),
            models.Index("project", Place(), condition=HAS_STOPPED, name="jobs_stopped"),
            # For counting: with no id in it, PostgreSQL packs its equal entries together.
            models.Index(fields=["queue", "project"], condition=models.Q(state="queued"), name="jobs_waiting"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} #{self.pk}"

    @property
    def is_open(self) -> bool:
        return self.state in self.OPEN


class Worker(models.Model):
    """A sign of life, so that pages can say when nobody is working."""

    name = models.CharField(max_length=300, unique=True)
    queues = models.JSONField()  # none: it is a sweeper
    trouble = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
