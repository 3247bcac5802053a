"""Nothing here is changed once written: a new check is a new run, and undo adds a withdrawal."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from factcheck.accounts.models import Project
from factcheck.claims.models import VERDICTS, Claim
from factcheck.evidence.models import Passage
from factcheck.jobs.models import Job
from factcheck.nlp import results
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.results import Answer, Judgement, Place, Span

# Of a verdict. Given `proposal=None` and several runs, SQLite takes the unique index of proposals, and reads them all.
OF_THE_CLAIM = ~Q(proposal__isnull=False)


class Run(models.Model):
    """One pass of the pipeline over one revision of a claim."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="runs")
    revision = models.PositiveIntegerField()
    job = models.OneToOneField(Job, models.RESTRICT, related_name="run")
    study = models.OneToOneField(Job, models.RESTRICT, null=True, related_name="studied_run")  # of its questions
    method = models.CharField(max_length=20)
    setup = models.JSONField()  # the models and thresholds that made it
    explanation = models.TextField()
    read = models.TextField(blank=True)  # the text that the evidence answers were read from
    sentences_read = models.PositiveIntegerField()
    sentences_given = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Run #{self.pk}"


class Citation(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="citations")
    rank = models.PositiveSmallIntegerField()
    passage = models.ForeignKey(Passage, models.RESTRICT, related_name="citations")
    deciding = models.JSONField()  # its sentences that decided the verdict, each as [rank among all, start, end]
    dissents = models.BooleanField(default=False)  # taken alone, it points the other way

    def __str__(self) -> str:
        return f"Citation {self.rank} of run #{self.run_id}"


class Question(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="questions")
    rank = models.PositiveSmallIntegerField()
    text = models.TextField()
    quality = models.FloatField(null=True)  # the classifier's opinion at the time
    dropped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Question #{self.pk}"


class AnswerPair(models.Model):
    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="pair")
    claim_answer = models.TextField(blank=True)
    claim_span = models.JSONField()
    claim_confidence = models.FloatField()
    evidence_answer = models.TextField(blank=True)
    evidence_span = models.JSONField()  # in the run's `read`
    evidence_confidence = models.FloatField()
    place = models.JSONField(null=True)  # [citation's rank, start, end]
    similarity = models.PositiveSmallIntegerField()
    explains = models.BooleanField()

    def __str__(self) -> str:
        return f"Answers to question #{self.pk}"

    @property
    def plain(self) -> results.AnswerPair:
        return results.AnswerPair(
            self.question.text,
            Answer(self.claim_answer, Span(*self.claim_span), self.claim_confidence),
            Answer(self.evidence_answer, Span(*self.evidence_span), self.evidence_confidence),
            self.place and Place(self.place[0], Span(*self.place[1:])),
            self.similarity,
            self.explains,
            self.question.quality,
        )


class Proposal(models.Model):
    """A corrected wording: the machine's, in rank order from 0, or a reviewer's, with no rank."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="proposals")
    rank = models.PositiveSmallIntegerField(null=True)
    text = models.TextField()
    source = models.CharField(max_length=20)
    score = models.FloatField(null=True)
    job = models.OneToOneField(Job, models.RESTRICT, null=True, related_name="proposal")  # checks a reviewer's wording

    def __str__(self) -> str:
        return f"Proposal #{self.pk}"


class Verdict(models.Model):
    """The verifier's opinion of a run's claim or, where one is named, of a proposal."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="verdicts")
    proposal = models.OneToOneField(Proposal, models.CASCADE, null=True, related_name="verdict")
    label = models.CharField(max_length=20, choices=VERDICTS)
    supports = models.FloatField()
    refutes = models.FloatField()
    unsettled = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run"], condition=Q(proposal=None), name="one_verdict_per_run")]

    def __str__(self) -> str:
        return self.get_label_display()

    @property
    def judgement(self) -> Judgement:
        return Judgement(self.supports, self.refutes, self.unsettled)


class Decision(models.TextChoices):
    ACCEPTED = "accepted", "accepted the correction"
    EDITED = "edited", "wrote a correction"
    REJECTED = "rejected", "rejected the correction"
    CONFIRMED = "confirmed", "confirmed the verdict"
    OVERRIDDEN = "overridden", "changed the verdict"


class Reason(models.TextChoices):
    STILL_WRONG = "still_wrong", "The correction is wrong too"
    CLAIM_IS_RIGHT = "claim_is_right", "The claim was right"
    WEAK_EVIDENCE = "weak_evidence", "The evidence is not good enough"
    MISSES_THE_POINT = "misses_the_point", "It changes the wrong part, or too much"
    READS_BADLY = "reads_badly", "It reads badly"
    OTHER = "other", "Something else"


class Review(models.Model):
    """A person's decision on a run. It stands until it is withdrawn."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="reviews", db_index=False)
    claim = models.ForeignKey(Claim, models.CASCADE, related_name="reviews", db_index=False)
    version = models.PositiveIntegerField()  # of the claim as the reviewer saw it
    run = models.ForeignKey(Run, models.CASCADE, related_name="reviews")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="reviews", db_index=False)
    decision = models.CharField(max_length=10, choices=Decision)
    verdict = models.CharField(max_length=20, choices=VERDICTS)
    proposal = models.ForeignKey(Proposal, models.CASCADE, null=True, related_name="reviews")  # the wording adopted
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    note = models.TextField(blank=True)
    proposed_by = models.CharField(max_length=32, blank=True)  # a digest of the run's models, if it had a correction
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["claim", "version"], name="one_review_per_version"),
            models.CheckConstraint(
                condition=Q(decision__in=["accepted", "edited"], proposal__isnull=False)
                | Q(decision__in=["rejected", "confirmed", "overridden"], proposal__isnull=True),
                name="only_corrections_have_a_wording",
            ),
            models.CheckConstraint(condition=~Q(decision="rejected", reason=""), name="rejections_have_a_reason"),
        ]
        indexes = [
            models.Index(fields=["reviewer", "created_at"], name="reviews_of_person"),
            models.Index(fields=["project", "proposed_by", "decision", "run"], name="reviews_by_models"),
        ]

    def __str__(self) -> str:
        return f"{self.reviewer} {self.get_decision_display()}"

    @property
    def wording_verdict(self) -> Verdict | None:
        """On the adopted wording. A reviewer's own has none until a worker has checked it."""
        return getattr(self.proposal, "verdict", None)


class Withdrawal(models.Model):
    review = models.OneToOneField(Review, models.CASCADE, primary_key=True, related_name="withdrawal")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    why = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Withdrawal of review #{self.pk}"


class Trainable(models.TextChoices):
    CLASSIFIER = "classifier", "question classifier"
    VERIFIER = "verifier", "verifier"
    EDITOR = "editor", "editor"

    @property
    def role(self) -> str:
        """Its name in the configuration, and in a run's record."""
        return self.value if self is Trainable.CLASSIFIER else f"{self.value}_adapter"

    @property
    def measure(self) -> str:
        """The score that decides whether a version goes live."""
        return "sari" if self is Trainable.EDITOR else "macro_f1"


class ModelVersion(models.Model):
    """A model that a project trained. With no live version, the configured model runs."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="versions", db_index=False)
    model = models.CharField(max_length=20, choices=Trainable)
    number = models.PositiveIntegerField()
    weights = models.BinaryField()  # safetensors; an adapter's are zipped with its settings
    snapshot = models.BinaryField()  # what it was trained and judged on, as gzipped JSONL
    report = models.JSONField()
    is_live = models.BooleanField(default=False)
    is_erased = models.BooleanField(default=False)  # by a purge; its number stays taken
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "model", "number"], name="one_row_per_version"),
            models.UniqueConstraint(fields=["project", "model"], condition=Q(is_live=True), name="one_live_version"),
        ]

    def __str__(self) -> str:
        return f"version {self.number}"

    @property
    def score(self) -> float:
        return float(self.report["scores"]["default"][Trainable(self.model).measure])

    @property
    def language(self) -> str:
        return str(self.report.get("language", ENGLISH))

    def suits(self, project: Project) -> bool:
        """A verifier reads one language. The other models are only ever given English."""
        return self.model != Trainable.VERIFIER or self.language == project.language
