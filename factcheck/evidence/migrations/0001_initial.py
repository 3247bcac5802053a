import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("jobs", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sources",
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
                ("wikipedia", models.BooleanField(default=False)),
                ("wikipedia_language", models.CharField(default="en", max_length=20)),
                ("contact", models.CharField(blank=True, max_length=200)),
                ("allow_links", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "language",
                    models.CharField(
                        choices=[
                            ("other", "Another language"),
                            ("ar", "Arabic"),
                            ("hy", "Armenian"),
                            ("eu", "Basque"),
                            ("ca", "Catalan"),
                            ("cs", "Czech"),
                            ("da", "Danish"),
                            ("nl", "Dutch"),
                            ("en", "English"),
                            ("et", "Estonian"),
                            ("fi", "Finnish"),
                            ("fr", "French"),
                            ("de", "German"),
                            ("el", "Greek"),
                            ("hi", "Hindi"),
                            ("hu", "Hungarian"),
                            ("id", "Indonesian"),
                            ("ga", "Irish"),
                            ("it", "Italian"),
                            ("lt", "Lithuanian"),
                            ("ne", "Nepali"),
                            ("no", "Norwegian"),
                            ("fa", "Persian"),
                            ("pl", "Polish"),
                            ("pt", "Portuguese"),
                            ("ro", "Romanian"),
                            ("ru", "Russian"),
                            ("sr", "Serbian"),
                            ("es", "Spanish"),
                            ("sv", "Swedish"),
                            ("ta", "Tamil"),
                            ("tr", "Turkish"),
                            ("yi", "Yiddish"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "unit",
                    models.CharField(choices=[("sentence", "Sentences"), ("paragraph", "Paragraphs")], max_length=10),
                ),
                (
                    "dense",
                    models.CharField(
                        choices=[("auto", "If it takes only minutes"), ("on", "Always"), ("off", "Never")], max_length=4
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corpora",
                        to="accounts.project",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.TextField()),
                ("upload", models.UUIDField(null=True)),
                ("removes", models.BooleanField(default=False)),
                ("added", models.PositiveIntegerField(default=0)),
                ("replaced", models.PositiveIntegerField(default=0)),
                ("unchanged", models.PositiveIntegerField(default=0)),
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
                    "job",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corpus_change",
                        to="jobs.job",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="evidence.corpus"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=32)),
                ("title", models.TextField(blank=True)),
                ("text", models.TextField()),
                ("page", models.TextField(blank=True)),
                ("line", models.BigIntegerField(null=True)),
                ("url", models.TextField(blank=True)),
                ("publisher", models.TextField(blank=True)),
                ("date", models.DateField(null=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="accounts.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="search",
                        serialize=False,
                        to="jobs.job",
                    ),
                ),
                ("query", models.TextField()),
                ("claim", models.TextField()),
                ("before", models.DateField(null=True)),
                ("results", models.JSONField(null=True)),
                ("trouble", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="searches", to="accounts.project"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="one_corpus_per_name"),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(fields=("project", "digest"), name="one_copy_of_a_passage"),
        ),
    ]
