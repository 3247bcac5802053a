import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import factcheck.accounts.paging


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField(default=1)),
                ("text", models.TextField()),
                ("evidence", models.JSONField()),
                (
                    "origin",
                    models.CharField(
                        choices=[("given", "Given"), ("found", "Found"), ("own", "Own"), ("chosen", "Chosen")],
                        default="given",
                        max_length=6,
                    ),
                ),
                ("speaker", models.TextField(blank=True)),
                ("date", models.DateField(null=True)),
                ("url", models.TextField(blank=True)),
                ("reference", models.CharField(max_length=200)),
                ("fingerprint", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("pointers", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=1)),
                (
                    "state",
                    models.CharField(
                        choices=[("unchecked", "Unchecked"), ("to_review", "To Review"), ("reviewed", "Reviewed")],
                        default="unchecked",
                        max_length=10,
                    ),
                ),
                (
                    "verdict",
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
                ("correction", models.TextField(blank=True)),
                ("has_correction", models.BooleanField(default=False)),
                ("is_unsure", models.BooleanField(default=False)),
                ("is_indexed", models.BooleanField(default=False)),
                ("deadline", models.DateTimeField(null=True)),
                ("opened_at", models.DateTimeField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="claim", to="jobs.job"
                    ),
                ),
                (
                    "opened_by",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="owned_claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="claims.claim"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=255)),
                ("added", models.PositiveIntegerField(default=0)),
                ("skipped", models.PositiveIntegerField(default=0)),
                ("refused", models.PositiveIntegerField(default=0)),
                ("problems", models.JSONField(default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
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
                        on_delete=django.db.models.deletion.CASCADE, related_name="uploads", to="accounts.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="claim",
            name="upload",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="claims",
                to="claims.upload",
            ),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField(default=1)),
                ("text", models.TextField()),
                ("evidence", models.JSONField()),
                (
                    "origin",
                    models.CharField(
                        choices=[("given", "Given"), ("found", "Found"), ("own", "Own"), ("chosen", "Chosen")],
                        default="given",
                        max_length=6,
                    ),
                ),
                ("speaker", models.TextField(blank=True)),
                ("date", models.DateField(null=True)),
                ("url", models.TextField(blank=True)),
                ("replaced_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "claim",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="claims.claim"
                    ),
                ),
                (
                    "replaced_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("claim", "revision"), name="one_row_per_revision")],
            },
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                models.F("project"),
                factcheck.accounts.paging.Place(),
                models.F("verdict"),
                models.F("has_correction"),
                models.F("upload"),
                models.F("owner"),
                name="claims_in_order",
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                models.F("project"),
                models.F("state"),
                factcheck.accounts.paging.Place(),
                models.F("verdict"),
                models.F("has_correction"),
                models.F("upload"),
                models.F("owner"),
                models.F("job"),
                name="claims_by_state",
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                models.F("upload"),
                factcheck.accounts.paging.Place(),
                models.F("state"),
                models.F("verdict"),
                models.F("has_correction"),
                name="claims_by_upload",
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                condition=models.Q(("owner__isnull", False)),
                fields=["owner", "project", "state", "id"],
                name="claims_by_owner",
            ),
        ),
        migrations.AddIndex(
            model_name="claim",
            index=models.Index(
                condition=models.Q(("is_indexed", False)), fields=["project", "id"], name="claims_to_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("project", "reference"), name="one_claim_per_id"),
        ),
    ]
