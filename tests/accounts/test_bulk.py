import datetime

import pytest
from django.db import IntegrityError, transaction

from factcheck.accounts import bulk
from factcheck.claims.models import Claim
from factcheck.jobs.models import Job

AWKWARD = ["a\tb\nc\r\\N", "\\.", "%s ? ' \" 🚀", "", "007"]


def new_jobs(project, count):
    return bulk.insert(Job(project=project, kind="a %s", priority=0), [{}] * count)


def test_rows_come_back_as_they_went_in_with_the_defaults(project, monkeypatch):
    monkeypatch.setattr(bulk, "MOST_PARAMETERS", 70)
    dates = [None, *[datetime.date(2024, 2, 29)] * 4]
    rows = [
        {"job_id": job, "reference": text, "evidence": [{text: text}], "date": date}
        for job, text, date in zip(new_jobs(project, 5), AWKWARD, dates, strict=True)
    ]
    keys = bulk.insert(template := Claim(project=project, text="Shared."), rows)
    assert [Claim.objects.values(*rows[0]).get(pk=key) for key in keys] == rows
    assert set(Claim.objects.values_list("text", "state", "created_at")) == {
        ("Shared.", "unchecked", template.created_at)
    }
    assert bulk.among(Claim.objects.all(), "reference", [*AWKWARD[1:], "7"]).count() == 4
    assert bulk.among(Claim.objects.all(), "pk", keys[:2]).count() == 2


def test_a_key_is_never_used_twice(project):
    first = new_jobs(project, 2)
    Job.objects.all().delete()
    (second,) = new_jobs(project, 1)
    saved = Job.objects.create(project=project, priority=0)
    assert max(first) < second < saved.pk < min(new_jobs(project, 1))


def test_a_broken_constraint_raises_djangos_error(project):
    with pytest.raises(IntegrityError), transaction.atomic():
        bulk.insert(Claim(project=project, evidence=[]), [{"job_id": job} for job in new_jobs(project, 2)])


@pytest.mark.parametrize("count", [0, 3, 4])
def test_pages_hold_each_row_once(project, count):
    keys = new_jobs(project, count)
    assert [job.pk for page in bulk.pages(Job.objects.all(), 2) for job in page] == keys
    assert [row[0] for page in bulk.pages(Job.objects.values_list("pk"), 2) for row in page] == keys
