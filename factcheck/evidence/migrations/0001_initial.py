import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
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
            options={
                "constraints": [models.UniqueConstraint(fields=("project", "digest"), name="one_copy_of_a_passage")],
            },
        ),
    ]
