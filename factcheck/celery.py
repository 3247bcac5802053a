"""Celery carries wake-up calls and nothing else: the jobs are in the database, so a broker may lose anything."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "factcheck.settings")

app = Celery("factcheck", include=["factcheck.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
