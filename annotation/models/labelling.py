"""Labels and adjudications are never changed or deleted, only withdrawn."""

from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.claims.models import VERDICTS

STANDS = Q(withdrawn_at=None)
# Figures group items by these columns, in the order of one index, so that they neither sort nor read the rows.
FIGURES = [
    "lane", "hold", "state", "is_gold", "outcome", "machine_verdict", "mutation", "wave", "pattern", "clean_pattern",
    "set_sizes",
]  # fmt: skip


def rarely_set(field: str, name: str) -> models.Index:
    return models.Index(fields=[field], condition=Q(**{f"{field}__isnull": False}), name=name)


class Task(models.TextChoices):
    NOMINATE = "nominate", "Pick a paragraph"
    EXTRACT = "extract", "Write claims"
    MUTATE = "mutate", "Vary your claims"
    OWN = "own", "Label your own"  # its items are those of CLAIM
    CLAIM = "claims", "Label others' claims"
    QUESTION = "questions", "Rate questions"


class Purpose(models.IntegerChoices):
    """Why an item was handed to someone. Only DATA takes up a place on the item, or reaches a figure or an export."""

    DATA = 0
    GOLD = 1
    PRACTICE = 2


COUNTS = STANDS & Q(purpose=Purpose.DATA)
COUNTED = ["purpose", "withdrawn_at"]  # SQLite reads the row for these, unless they are in the index too
OURS = Q(annotator__isnull=False)  # not imported


def _count(words: str, default: int, most: int, least: int = 0) -> Any:
    limits = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(words, default=default, validators=limits)


class Rules(models.Model):
    """A project's settings for labelling."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    labels_per_question = _count("Labels per question", 2, most=10, least=1)
    retrain_after = _count("Retrain after this many new labels (0: never)", 200, most=1_000_000)
    labels_per_claim = _count("Labels per claim, besides its author's", 2, most=10, least=1)
    gold_percent = _count("Gold claims, as a percentage of those handed out", 10, most=100)
    quota_nominate = _count("Paragraphs picked", 0, most=100_000)
    quota_extract = _count("Claims written", 3, most=100_000)
    quota_mutate = _count("Variations written", 7, most=100_000)
    quota_own = _count("Own claims labelled", 7, most=100_000)
    quota_claims = _count("Others' claims labelled", 35, most=100_000)
    quota_questions = _count("Questions rated", 0, most=100_000)
    guides = models.JSONField(default=dict, editable=False)  # by task, where an admin has rewritten them

    def __str__(self) -> str:
        return f"Labelling rules of project #{self.pk}"

    @classmethod
    def of(cls, project_id: int) -> Self:
        return cls.objects.filter(project=project_id).first() or cls(project_id=project_id)

    def quota(self, task: str) -> int:
        return int(getattr(self, f"quota_{task}"))


class Wave(models.Model):
    """A round of work towards one deadline. It lasts until the next begins."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="waves", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=100, blank=True)
    deadline = models.DateTimeField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="one_row_per_wave")]

    def __str__(self) -> str:
        return f"Wave {self.number}" + f": {self.name}" * bool(self.name)

    @property
    def is_overdue(self) -> bool:
        return self.deadline < timezone.now()


class Item(models.Model):
    """One thing to label. It points at its subject, so that purging the subject takes the labels too."""

    class State(models.TextChoices):
        WAITING = "waiting"
        AGREED = "agreed"
        CONFLICT = "conflict"
        ADJUDICATED = "adjudicated"

    class Lane(models.IntegerChoices):
        MAIN = 0
        APART = 1  # the random share of questions, which is never trained on
        PRACTICE = 2  # made in practice, and handed out only for practice

    class Hold(models.TextChoices):
        PREPARING = "preparing"  # its knowledge scope
        FLAGGED = "flagged"
        DROPPED = "dropped"
        UNDONE = "undone"  # the answer that it came from was taken back

    OUT_OF_USE = (Hold.FLAGGED, Hold.DROPPED, Hold.UNDONE)

    project = models.ForeignKey(Project, models.CASCADE, related_name="items", db_index=False)
    task = models.CharField(max_length=20, choices=Task)
    specimen = models.OneToOneField("Specimen", models.CASCADE, null=True, related_name="item")
    statement = models.OneToOneField("Statement", models.CASCADE, null=True, related_name="item")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    origin = models.ForeignKey("Label", models.SET_NULL, null=True, related_name="offspring", db_index=False)
    wave = models.PositiveSmallIntegerField(default=0)  # its number; 0 is before the first
    lane = models.PositiveSmallIntegerField(choices=Lane, default=Lane.MAIN)
    hold = models.CharField(max_length=10, choices=Hold, blank=True)  # why it is not handed out
    is_gold = models.BooleanField(default=False)  # handed to everyone, to score them against its outcome
    wanted = models.PositiveSmallIntegerField()  # labels; none for an imported claim that was not sent to labelling
    draw = models.FloatField()  # its place in line, before any boost
    day = models.DateField(default=timezone.localdate)  # when it was added
    machine_verdict = models.CharField(max_length=20, choices=VERDICTS, blank=True)  # no annotator ever sees it
    mutation = models.CharField(max_length=40, blank=True)  # its statement's, so that figures need no join

    # What its assignments, labels and adjudications come to, so that the queue reads one index. See `tally`.
    priority = models.FloatField()  # the highest is handed out first
    taken = models.PositiveSmallIntegerField(default=0)  # labels and reservations, less its author's
    votes = models.PositiveSmallIntegerField(default=0)  # likewise
    is_open = models.BooleanField(default=True)
    state = models.CharField(max_length=12, choices=State, default=State.WAITING)
    outcome = models.CharField(max_length=20, blank=True)
    set_sizes = models.TextField(blank=True)  # of the evidence for the outcome, with spaces between
    standing = models.PositiveSmallIntegerField(default=0)  # labels, with its author's
    answers = models.TextField(blank=True)  # people's labels, withdrawn or not: JSON pairs of a person and a value
    pattern = models.TextField(blank=True)  # their values' initials, such as "SSR"
    clean_pattern = models.TextField(blank=True)  # less the withdrawn ones

    class Meta:
        indexes = [
            models.Index(fields=["project", "task", "lane", "-priority"], condition=Q(is_open=True), name="items_open"),
            models.Index(fields=["project", "task", "state", "id"], name="items_by_state"),
            models.Index(fields=["project", "task", "id"], name="items_in_order"),
            models.Index(fields=["project", "task", "hold", "id"], condition=~Q(hold=""), name="items_held_back"),
            models.Index(fields=["project", "task", "-priority"], condition=Q(is_gold=True), name="items_of_gold"),
            models.Index(
                fields=["author", "project", "task", "-priority"], condition=Q(author__isnull=False), name="items_own"
            ),
            rarely_set("origin", "items_by_origin"),
            models.Index(fields=["project", "task", *FIGURES], name="items_in_figures"),
            models.Index(fields=["project", "task", "day", "standing", "lane", "hold"], name="items_by_day"),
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
    task = models.CharField(max_length=20, choices=Task)
    purpose = models.PositiveSmallIntegerField(choices=Purpose, default=Purpose.DATA)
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

    @property
    def takes_a_place(self) -> bool:
        return self.purpose == Purpose.DATA and self.task != Task.OWN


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
    """An answer to any task. An imported one has no annotator; if it has no outsider either, it is a dataset's."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="labels", db_index=False)  # the item's
    item = models.ForeignKey(Item, models.CASCADE, related_name="labels")
    annotator = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    outsider = models.TextField(blank=True)  # the name that the file gave
    file = models.ForeignKey("LabelFile", models.CASCADE, null=True, related_name="labels", db_index=False)
    task = models.CharField(max_length=20, choices=Task)
    purpose = models.PositiveSmallIntegerField(choices=Purpose, default=Purpose.DATA)
    wave = models.PositiveSmallIntegerField(default=0)
    day = models.DateField(default=timezone.localdate)  # of `created_at`
    amount = models.PositiveSmallIntegerField(default=1)  # towards the quota
    details = models.JSONField(default=dict)  # whatever else the task asks for
    seconds = models.FloatField(null=True)
    undone = models.BooleanField(default=False)  # taken back by its author, and so never part of agreement

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["item", "annotator"], condition=STANDS & OURS, name="one_label_each")
        ]
        indexes = [
            models.Index(fields=["annotator", "project", "task", "id"], condition=OURS, name="labels_of_person"),
            models.Index(
                fields=["project", "wave", "annotator", "task", "purpose", "amount", "created_at", "withdrawn_at"],
                condition=OURS & STANDS,
                name="labels_for_quotas",
            ),
            models.Index(fields=["project", "task", "day", *COUNTED], condition=COUNTS, name="labels_by_day"),
            models.Index(
                fields=["project", "task", "seconds", *COUNTED],
                condition=COUNTS & Q(seconds__isnull=False),
                name="labels_by_time",
            ),
            models.Index(fields=["project", "annotator"], condition=Q(purpose=Purpose.GOLD), name="labels_of_gold"),
            models.Index(
                fields=["project", "id"], condition=COUNTS & Q(task=Task.QUESTION), name="labels_of_questions"
            ),
            rarely_set("file", "labels_by_file"),
        ]

    def __str__(self) -> str:
        return f"Label #{self.pk}"

    @property
    def giver(self) -> str:
        return str(self.annotator or self.outsider or "an imported dataset")


class Adjudication(Withdrawable):
    item = models.ForeignKey(Item, models.CASCADE, related_name="adjudications")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item"], condition=STANDS, name="one_adjudication")]

    def __str__(self) -> str:
        return f"Adjudication #{self.pk}"
