import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("claims", "0001_initial"),
        ("correction", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("nominate", "Pick a paragraph"),
                            ("extract", "Write claims"),
                            ("mutate", "Vary your claims"),
                            ("own", "Label your own"),
                            ("claims", "Label others' claims"),
                            ("questions", "Rate questions"),
                        ],
                        max_length=20,
                    ),
                ),
                ("wave", models.PositiveSmallIntegerField(default=0)),
                (
                    "lane",
                    models.PositiveSmallIntegerField(choices=[(0, "Main"), (1, "Apart"), (2, "Practice")], default=0),
                ),
                (
                    "hold",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("preparing", "Preparing"),
                            ("flagged", "Flagged"),
                            ("dropped", "Dropped"),
                            ("undone", "Undone"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_gold", models.BooleanField(default=False)),
                ("wanted", models.PositiveSmallIntegerField()),
                ("draw", models.FloatField()),
                ("day", models.DateField(default=django.utils.timezone.localdate)),
                (
                    "machine_verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("REFUTES", "The source says otherwise"),
                            ("SUPPORTS", "The source backs this"),
                            ("NOT ENOUGH INFO", "The source does not settle this"),
                        ],
                        max_length=20,
                    ),
                ),
                ("mutation", models.CharField(blank=True, max_length=40)),
                ("priority", models.FloatField()),
                ("taken", models.PositiveSmallIntegerField(default=0)),
                ("votes", models.PositiveSmallIntegerField(default=0)),
                ("is_open", models.BooleanField(default=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("agreed", "Agreed"),
                            ("conflict", "Conflict"),
                            ("adjudicated", "Adjudicated"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("outcome", models.CharField(blank=True, max_length=20)),
                ("set_sizes", models.TextField(blank=True)),
                ("standing", models.PositiveSmallIntegerField(default=0)),
                ("answers", models.TextField(blank=True)),
                ("pattern", models.TextField(blank=True)),
                ("clean_pattern", models.TextField(blank=True)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="items",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rules",
            fields=[
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="accounts.project",
                    ),
                ),
                (
                    "labels_per_question",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Labels per question",
                    ),
                ),
                (
                    "retrain_after",
                    models.PositiveIntegerField(
                        default=200,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                        verbose_name="Retrain after this many new labels (0: never)",
                    ),
                ),
                (
                    "labels_per_claim",
                    models.PositiveIntegerField(
                        default=2,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10),
                        ],
                        verbose_name="Labels per claim, besides its author's",
                    ),
                ),
                (
                    "gold_percent",
                    models.PositiveIntegerField(
                        default=10,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="Gold claims, as a percentage of those handed out",
                    ),
                ),
                (
                    "quota_nominate",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Paragraphs picked",
                    ),
                ),
                (
                    "quota_extract",
                    models.PositiveIntegerField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Claims written",
                    ),
                ),
                (
                    "quota_mutate",
                    models.PositiveIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Variations written",
                    ),
                ),
                (
                    "quota_own",
                    models.PositiveIntegerField(
                        default=7,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Own claims labelled",
                    ),
                ),
                (
                    "quota_claims",
                    models.PositiveIntegerField(
                        default=35,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Others' claims labelled",
                    ),
                ),
                (
                    "quota_questions",
                    models.PositiveIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000),
                        ],
                        verbose_name="Questions rated",
                    ),
                ),
                ("guides", models.JSONField(default=dict, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Specimen",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="specimen",
                        serialize=False,
                        to="correction.question",
                    ),
                ),
                ("claim", models.TextField()),
                ("features", models.JSONField()),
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
                    "outcome",
                    models.CharField(
                        choices=[
                            ("REFUTES", "The source says otherwise"),
                            ("SUPPORTS", "The source backs this"),
                            ("NOT ENOUGH INFO", "The source does not settle this"),
                        ],
                        max_length=20,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("source", models.CharField(max_length=255)),
                ("rows", models.JSONField(null=True)),
                ("report", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "job",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="jobs.job"),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evaluations", to="accounts.project"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("why", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="flags", to="annotation.item"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.CharField(max_length=20)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                ("withdrawn_why", models.TextField(blank=True)),
                ("outsider", models.TextField(blank=True)),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("nominate", "Pick a paragraph"),
                            ("extract", "Write claims"),
                            ("mutate", "Vary your claims"),
                            ("own", "Label your own"),
                            ("claims", "Label others' claims"),
                            ("questions", "Rate questions"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "purpose",
                    models.PositiveSmallIntegerField(choices=[(0, "Data"), (1, "Gold"), (2, "Practice")], default=0),
                ),
                ("wave", models.PositiveSmallIntegerField(default=0)),
                ("day", models.DateField(default=django.utils.timezone.localdate)),
                ("amount", models.PositiveSmallIntegerField(default=1)),
                ("details", models.JSONField(default=dict)),
                ("seconds", models.FloatField(null=True)),
                ("undone", models.BooleanField(default=False)),
                (
                    "annotator",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="labels", to="annotation.item"
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="accounts.project",
                    ),
                ),
                (
                    "withdrawn_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="origin",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="offspring",
                to="annotation.label",
            ),
        ),
        migrations.CreateModel(
            name="LabelFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("added", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("refused", models.PositiveIntegerField(default=0)),
                ("problems", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claims", models.PositiveIntegerField(default=0)),
                ("without_evidence", models.PositiveIntegerField(default=0)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="label_files", to="accounts.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="label",
            name="file",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="labels",
                to="annotation.labelfile",
            ),
        ),
        migrations.CreateModel(
            name="Repair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "act",
                    models.CharField(
                        choices=[("reworded", "Reworded"), ("restored", "Restored"), ("dropped", "Dropped")],
                        max_length=10,
                    ),
                ),
                ("why", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="repairs", to="annotation.item"
                    ),
                ),
                (
                    "replacement",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="annotation.item"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Retraining",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "model",
                    models.CharField(
                        choices=[("classifier", "question classifier"), ("verifier", "verifier"), ("editor", "editor")],
                        max_length=20,
                    ),
                ),
                ("given", models.JSONField(null=True)),
                ("last_label", models.BigIntegerField()),
                ("message", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="jobs.job"),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="retrainings", to="accounts.project"
                    ),
                ),
                (
                    "version",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="correction.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("options", models.JSONField()),
                ("card", models.TextField()),
                ("size", models.BigIntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SnapshotPart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("content", models.BinaryField()),
                (
                    "snapshot",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="annotation.snapshot"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="specimen",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="item", to="annotation.specimen"
            ),
        ),
        migrations.CreateModel(
            name="Statement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reference", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("date", models.DateField(null=True)),
                ("source", models.TextField(blank=True)),
                ("article", models.TextField(blank=True)),
                ("mutated_from", models.CharField(blank=True, max_length=200)),
                ("mutation", models.CharField(blank=True, max_length=40)),
                ("is_condition", models.BooleanField(default=False)),
                ("translator", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=annotation.models.campaign.with_later_snapshots,
                        related_name="statements",
                        to="claims.claim",
                    ),
                ),
                (
                    "file",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="statements",
                        to="annotation.labelfile",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="statements",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="statement",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="item", to="annotation.statement"
            ),
        ),
        migrations.CreateModel(
            name="Wave",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=100)),
                ("deadline", models.DateTimeField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waves",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scope",
            fields=[
                (
                    "item",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="scope",
                        serialize=False,
                        to="annotation.item",
                    ),
                ),
                ("source", models.JSONField(default=dict)),
                ("passages", models.JSONField(default=list)),
                ("page", models.TextField(blank=True)),
                (
                    "job",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="scope", to="jobs.job"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("nominate", "Pick a paragraph"),
                            ("extract", "Write claims"),
                            ("mutate", "Vary your claims"),
                            ("own", "Label your own"),
                            ("claims", "Label others' claims"),
                            ("questions", "Rate questions"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "purpose",
                    models.PositiveSmallIntegerField(choices=[(0, "Data"), (1, "Gold"), (2, "Practice")], default=0),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("held", "Held"), ("lapsed", "Lapsed"), ("skipped", "Skipped"), ("done", "Done")],
                        default="held",
                        max_length=10,
                    ),
                ),
                ("turn", models.PositiveIntegerField(default=1)),
                ("shown_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "annotator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation.item",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "shown_at"], name="assignments_by_age"),
                    models.Index(fields=["annotator", "state"], name="assignments_of_person"),
                ],
                "constraints": [models.UniqueConstraint(fields=("item", "annotator"), name="one_assignment_each")],
            },
        ),
        migrations.CreateModel(
            name="Adjudication",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.CharField(max_length=20)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("withdrawn_at", models.DateTimeField(null=True)),
                ("withdrawn_why", models.TextField(blank=True)),
                ("note", models.TextField(blank=True)),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "withdrawn_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjudications", to="annotation.item"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("withdrawn_at", None)), fields=("item",), name="one_adjudication"
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("annotator__isnull", False)),
                fields=["annotator", "project", "task", "id"],
                name="labels_of_person",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("annotator__isnull", False), ("withdrawn_at", None)),
                fields=["project", "wave", "annotator", "task", "purpose", "amount", "created_at", "withdrawn_at"],
                name="labels_for_quotas",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("withdrawn_at", None), ("purpose", 0)),
                fields=["project", "task", "day", "purpose", "withdrawn_at"],
                name="labels_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("withdrawn_at", None), ("purpose", 0), ("seconds__isnull", False)),
                fields=["project", "task", "seconds", "purpose", "withdrawn_at"],
                name="labels_by_time",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("purpose", 1)), fields=["project", "annotator"], name="labels_of_gold"
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(
                condition=models.Q(("withdrawn_at", None), ("purpose", 0), ("task", "questions")),
                fields=["project", "id"],
                name="labels_of_questions",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(condition=models.Q(("file__isnull", False)), fields=["file"], name="labels_by_file"),
        ),
        migrations.AddConstraint(
            model_name="label",
            constraint=models.UniqueConstraint(
                condition=models.Q(("withdrawn_at", None), ("annotator__isnull", False)),
                fields=("item", "annotator"),
                name="one_label_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="snapshot",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_snapshot_per_name"),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(
                condition=models.Q(("claim__isnull", False)), fields=["claim"], name="statements_by_claim"
            ),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(condition=models.Q(("file__isnull", False)), fields=["file"], name="statements_by_file"),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(
                condition=models.Q(
                    models.Func(
                        models.F("reference"),
                        output_field=models.BooleanField(),
                        template="(LTRIM(%(expressions)s, '0123456789') <> '' OR LENGTH(%(expressions)s) > 15 OR (SUBSTR(%(expressions)s, 1, 1) = '0' AND %(expressions)s <> '0'))",
                    ),
                    models.Func(
                        models.F("mutated_from"),
                        output_field=models.BooleanField(),
                        template="(LTRIM(%(expressions)s, '0123456789') <> '' OR LENGTH(%(expressions)s) > 15 OR (SUBSTR(%(expressions)s, 1, 1) = '0' AND %(expressions)s <> '0'))",
                    ),
                    _connector="OR",
                ),
                fields=["project"],
                name="statements_with_text_ids",
            ),
        ),
        migrations.AddIndex(
            model_name="statement",
            index=models.Index(
                condition=models.Q(("translator__gt", "")),
                fields=["project", "translator"],
                name="statements_translated",
            ),
        ),
        migrations.AddConstraint(
            model_name="statement",
            constraint=models.UniqueConstraint(fields=("project", "reference"), name="one_statement_per_id"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("is_open", True)),
                fields=["project", "task", "lane", "-priority"],
                name="items_open",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["project", "task", "state", "id"], name="items_by_state"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["project", "task", "id"], name="items_in_order"),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("hold", ""), _negated=True),
                fields=["project", "task", "hold", "id"],
                name="items_held_back",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("is_gold", True)), fields=["project", "task", "-priority"], name="items_of_gold"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("author__isnull", False)),
                fields=["author", "project", "task", "-priority"],
                name="items_own",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(("origin__isnull", False)), fields=["origin"], name="items_by_origin"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                fields=[
                    "project",
                    "task",
                    "lane",
                    "hold",
                    "state",
                    "is_gold",
                    "outcome",
                    "machine_verdict",
                    "mutation",
                    "wave",
                    "pattern",
                    "clean_pattern",
                    "set_sizes",
                ],
                name="items_in_figures",
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(fields=["project", "task", "day", "standing", "lane", "hold"], name="items_by_day"),
        ),
        migrations.AddConstraint(
            model_name="wave",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="one_row_per_wave"),
        ),
    ]
