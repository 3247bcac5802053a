from django.db import models

from factcheck.accounts.models import Project


class Passage(models.Model):
    """A passage exactly as a check cited it. Rows never change, so offsets into them stay true."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="passages", db_index=False)
    digest = models.CharField(max_length=32)
    title = models.TextField(blank=True)
    text = models.TextField()
    page = models.TextField(blank=True)
    line = models.BigIntegerField(null=True)
    url = models.TextField(blank=True)
    publisher = models.TextField(blank=True)
    date = models.DateField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_copy_of_a_passage")]

    def __str__(self) -> str:
        return f"Passage #{self.pk}"
