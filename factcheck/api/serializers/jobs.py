from rest_framework import serializers as s

from factcheck.api.serializers.base import Shape, whole_number
from factcheck.jobs import models


class Worker(Shape):
    name = s.CharField()
    queues = s.ListField(child=s.CharField(), help_text="Empty for a sweeper.")
    trouble = s.CharField(allow_blank=True)
    seen_at = s.DateTimeField()


class QueueStatistics(Shape):
    queue = s.CharField()
    waiting = s.IntegerField()
    running = s.IntegerField()
    failed = s.IntegerField()
    cancelled = s.IntegerField()
    done_last_hour = s.IntegerField()
    done_per_minute = s.FloatField()
    waiting_since = s.DateTimeField(allow_null=True)


class Operations(Shape):
    workers = Worker(many=True)
    queues = QueueStatistics(many=True)


class Job(s.ModelSerializer[models.Job]):
    claim = s.IntegerField(source="claim.pk", allow_null=True, default=None)

    class Meta:
        model = models.Job
        fields = ["id", "kind", "queue", "state", "attempts", "error", "claim", "created_at", "finished_at"]


class JobFilters(Shape):
    state = s.ChoiceField(models.Job.State.choices, required=False)


class ChosenJob(Shape):
    job = whole_number(allow_null=True, help_text="Its id, or null for every job in the project.")


class Count(Shape):
    count = s.IntegerField()
