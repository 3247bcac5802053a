import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import factcheck.accounts.paging


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=300, unique=True)),
                ("queues", models.JSONField()),
                ("trouble", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=40)),
                ("queue", models.CharField(max_length=20)),
                (
                    "priority",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Someone is waiting"),
                            (5, "One claim from the API"),
                            (10, "Bulk"),
                            (20, "When nothing else is waiting"),
                        ]
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("attempts", models.SmallIntegerField(default=0)),
                ("lease", models.UUIDField(null=True)),
                ("leased_until", models.DateTimeField(null=True)),
                ("progress", models.CharField(blank=True, max_length=200)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="accounts.project",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "queue", "priority", "id"], name="jobs_in_turn"),
                    models.Index(fields=["project", "state", "queue", "priority", "id"], name="jobs_of_project"),
                    models.Index(models.F("project"), factcheck.accounts.paging.Place(), name="jobs_in_order"),
                    models.Index(
                        models.F("project"), models.F("state"), factcheck.accounts.paging.Place(), name="jobs_by_state"
                    ),
                    models.Index(
                        condition=models.Q(("state", "done")),
                        fields=["queue", "finished_at", "project", "state"],
                        name="jobs_done",
                    ),
                    models.Index(
                        models.F("project"),
                        factcheck.accounts.paging.Place(),
                        condition=models.Q(("state", "failed"), ("state", "cancelled"), _connector="OR"),
                        name="jobs_stopped",
                    ),
                    models.Index(
                        condition=models.Q(("state", "queued")), fields=["queue", "project"], name="jobs_waiting"
                    ),
                ],
            },
        ),
    ]
