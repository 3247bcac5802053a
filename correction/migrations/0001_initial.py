import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("claims", "0001_initial"),
        ("evidence", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveSmallIntegerField()),
                ("text", models.TextField()),
                ("quality", models.FloatField(null=True)),
                ("dropped", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="AnswerPair",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="pair",
                        serialize=False,
                        to="correction.question",
                    ),
                ),
                ("claim_answer", models.TextField(blank=True)),
                ("claim_span", models.JSONField()),
                ("claim_confidence", models.FloatField()),
                ("evidence_answer", models.TextField(blank=True)),
                ("evidence_span", models.JSONField()),
                ("evidence_confidence", models.FloatField()),
                ("place", models.JSONField(null=True)),
                ("similarity", models.PositiveSmallIntegerField()),
                ("explains", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Proposal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("text", models.TextField()),
                ("source", models.CharField(max_length=20)),
                ("score", models.FloatField(null=True)),
                (
                    "job",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="proposal", to="jobs.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("method", models.CharField(max_length=20)),
                ("setup", models.JSONField()),
                ("explanation", models.TextField()),
                ("read", models.TextField(blank=True)),
                ("sentences_read", models.PositiveIntegerField()),
                ("sentences_given", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="runs", to="claims.claim"
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="run", to="jobs.job"
                    ),
                ),
                (
                    "study",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="studied_run",
                        to="jobs.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("version", models.PositiveIntegerField()),
                (
                    "decision",
                    models.CharField(
                        choices=[
                            ("accepted", "accepted the correction"),
                            ("edited", "wrote a correction"),
                            ("rejected", "rejected the correction"),
                            ("confirmed", "confirmed the verdict"),
                            ("overridden", "changed the verdict"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("REFUTES", "The source says otherwise"),
                            ("SUPPORTS", "The source backs this"),
                            ("NOT ENOUGH INFO", "The source does not settle this"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("still_wrong", "The correction is wrong too"),
                            ("claim_is_right", "The claim was right"),
                            ("weak_evidence", "The evidence is not good enough"),
                            ("misses_the_point", "It changes the wrong part, or too much"),
                            ("reads_badly", "It reads badly"),
                            ("other", "Something else"),
                        ],
                        max_length=20,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("proposed_by", models.CharField(blank=True, max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="claims.claim",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="accounts.project",
                    ),
                ),
                (
                    "proposal",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="correction.proposal",
                    ),
                ),
                (
                    "reviewer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reviews",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reviews", to="correction.run"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="question",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="correction.run"
            ),
        ),
        migrations.AddField(
            model_name="proposal",
            name="run",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="proposals", to="correction.run"
            ),
        ),
        migrations.CreateModel(
            name="Citation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveSmallIntegerField()),
                ("deciding", models.JSONField()),
                ("dissents", models.BooleanField(default=False)),
                (
                    "passage",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="citations", to="evidence.passage"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="citations", to="correction.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(
                        choices=[
                            ("REFUTES", "The source says otherwise"),
                            ("SUPPORTS", "The source backs this"),
                            ("NOT ENOUGH INFO", "The source does not settle this"),
                        ],
                        max_length=20,
                    ),
                ),
                ("supports", models.FloatField()),
                ("refutes", models.FloatField()),
                ("unsettled", models.FloatField()),
                (
                    "proposal",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdict",
                        to="correction.proposal",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="verdicts", to="correction.run"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "model",
                    models.CharField(
                        choices=[("classifier", "question classifier"), ("verifier", "verifier"), ("editor", "editor")],
                        max_length=20,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("weights", models.BinaryField()),
                ("snapshot", models.BinaryField()),
                ("report", models.JSONField()),
                ("is_live", models.BooleanField(default=False)),
                ("is_erased", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="accounts.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("project", "model", "number"), name="one_row_per_version"),
                    models.UniqueConstraint(
                        condition=models.Q(("is_live", True)), fields=("project", "model"), name="one_live_version"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "review",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="withdrawal",
                        serialize=False,
                        to="correction.review",
                    ),
                ),
                ("why", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(fields=["reviewer", "created_at"], name="reviews_of_person"),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(fields=["project", "proposed_by", "decision", "run"], name="reviews_by_models"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.UniqueConstraint(fields=("claim", "version"), name="one_review_per_version"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("decision__in", ["accepted", "edited"]), ("proposal__isnull", False)),
                    models.Q(("decision__in", ["rejected", "confirmed", "overridden"]), ("proposal__isnull", True)),
                    _connector="OR",
                ),
                name="only_corrections_have_a_wording",
            ),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.CheckConstraint(
                condition=models.Q(("decision", "rejected"), ("reason", ""), _negated=True),
                name="rejections_have_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(
                condition=models.Q(("proposal", None)), fields=("run",), name="one_verdict_per_run"
            ),
        ),
    ]
