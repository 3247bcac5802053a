"""Labels and adjudications are never changed or deleted, only withdrawn."""

from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from factcheck.accounts.models import Project

STANDS = Q(withdrawn_at=None)


class Task(models.TextChoices):
    QUESTION = "questions", "Rate questions"


class Rules(models.Model):
    """A project's settings for labelling."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    labels_per_question = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(10)]
    )
    retrain_after = models.PositiveIntegerField(
        "Retrain after this many new labels (0: never)", default=200, validators=[MaxValueValidator(1_000_000)]
    )

    def __str__(self) -> str:
        return f"Labelling rules of project #{self.pk}"

    @classmethod
    def of(cls, project_id: int) -> Self:
        return cls.objects.filter(project=project_id).first() or cls(project_id=project_id)


class Item(models.Model):
    """One thing to label. It points at its subject, so that purging the subject takes the labels too."""

    class State(models.TextChoices):
        WAITING = "waiting"
        AGREED = "agreed"
        CONFLICT = "conflict"
        ADJUDICATED = "adjudicated"

    project = models.ForeignKey(Project, models.CASCADE, related_name="items", db_index=False)
    task = models.CharField(max_length=20, choices=Task)
    specimen = models.OneToOneField("Specimen", models.CASCADE, null=True, related_name="item")
    wanted = models.PositiveSmallIntegerField()  # labels
    priority = models.FloatField()  # the highest is handed out first
    apart = models.BooleanField(default=False)  # in the random share, which is never trained on

    # What its assignments, labels and adjudications come to, so that the queue reads one index. See `tally`.
    taken = models.PositiveSmallIntegerField(default=0)  # labels and reservations
    votes = models.PositiveSmallIntegerField(default=0)
    is_open = models.BooleanField(default=True)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=20, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["project", "task", "apart", "-priority"], condition=Q(is_open=True), name="items_open"
            ),
            models.Index(fields=["project", "task", "state", "id"], name="items_by_state"),
        ]

    def __str__(self) -> str:
        return f"Item #{self.pk}"


class Assignment(models.Model):
    """An item that was handed to a person."""

    class State(models.TextChoices):
        HELD = "held"
        LAPSED = "lapsed"  # others may have the item, but work that still arrives is kept
        SKIPPED = "skipped"
        DONE = "done"

    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments", db_index=False)
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    state = models.CharField(max_length=10, choices=State, default=State.HELD)
    turn = models.PositiveIntegerField(default=1)  # raised by undo; a form made for an earlier turn is refused
    shown_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "annotator"], name="one_assignment_each")]
        indexes = [
            models.Index(fields=["state", "shown_at"], name="assignments_by_age"),
            models.Index(fields=["annotator", "state"], name="assignments_of_person"),
        ]

    def __str__(self) -> str:
        return f"Item #{self.item_id} for {self.annotator}"


class Withdrawable(models.Model):
    value = models.CharField(max_length=20)
    created_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True)
    withdrawn_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False
    )
    withdrawn_why = models.TextField(blank=True)

    class Meta:
        abstract = True


class Label(Withdrawable):
    item = models.ForeignKey(Item, models.CASCADE, related_name="labels")
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    details = models.JSONField(default=dict)  # whatever else the task asks for
    seconds = models.FloatField(null=True)
    undone = models.BooleanField(default=False)  # taken back by its author, and so never part of agreement

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "annotator"], condition=STANDS, name="one_label_each")]

    def __str__(self) -> str:
        return f"Label #{self.pk}"


class Adjudication(Withdrawable):
    item = models.ForeignKey(Item, models.CASCADE, related_name="adjudications")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+", db_index=False)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item"], condition=STANDS, name="one_adjudication")]

    def __str__(self) -> str:
        return f"Adjudication #{self.pk}"
