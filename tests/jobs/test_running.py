from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from factcheck.jobs import leases, polling, presence, queueing, running
from factcheck.jobs.kinds import Kind, Queue, Unavailable, kinds
from factcheck.jobs.models import Job, Priority, Worker
from tests.support import at_once


@pytest.fixture
def stored():
    return []


@pytest.fixture
def define(monkeypatch, stored):
    def define(work=lambda ids: {n: lambda n=n: stored.append(n) for n in ids}):
        monkeypatch.setitem(kinds(), "sample", Kind("sample", Queue.GPU, work))
        monkeypatch.setattr(running, "_batch_sizes", {})

    define()
    return define


@pytest.fixture
def enqueue(project, define):
    def enqueue(count=1, priority=Priority.BULK):
        jobs = queueing.enqueue(kind="sample", queue=Queue.GPU, project=project, priority=priority, count=count)
        return [job.pk for job in jobs]

    return enqueue


def drain():
    while running.run_batch(Queue.GPU, "test"):
        pass


def take(size=8):
    return leases.take(Queue.GPU, lambda kind: size)


def let_leases_run_out():
    Job.objects.update(leased_until=timezone.now() - timedelta(minutes=1))
    leases.sweep()


def states():
    return Counter(Job.objects.values_list("state", flat=True))


def test_a_persons_job_goes_first_and_alone(enqueue):
    bulk, typed = enqueue(20), enqueue(priority=Priority.PERSON)
    assert take().ids == typed
    assert take().ids == bulk[:8]


def test_batches_start_small_after_each_lull(enqueue, define):
    sizes = []
    define(lambda ids: sizes.append(len(ids)) or {})
    drain()
    for _ in range(2):
        enqueue(15)
        drain()
    assert sizes == [1, 2, 4, 8] * 2


@pytest.mark.django_db(transaction=True)
def test_idle_work_in_one_queue_waits_for_urgent_work_in_another(enqueue, project, stored, monkeypatch):
    monkeypatch.setattr(running, "warm_up", lambda queues, worker: None)
    monkeypatch.setitem(kinds(), "other", replace(kinds()["sample"], name="other", queue=Queue.SEARCH))
    idle = enqueue(5, Priority.IDLE)
    jobs = queueing.enqueue(kind="other", queue=Queue.SEARCH, project=project, priority=Priority.PROGRAM, count=7)
    running._done_since_lull.clear()
    polling.work([Queue.GPU, Queue.SEARCH], "test", until_idle=True)
    assert stored == [*(job.pk for job in jobs), *idle]


@pytest.mark.django_db(transaction=True)
def test_workers_at_once_do_each_job_once(enqueue, stored):
    ids = enqueue(200)
    assert at_once(drain, drain, drain, drain) == [None] * 4
    assert sorted(stored) == ids
    assert set(Job.objects.values_list("state", "attempts")) == {("done", 1)}


def test_a_live_lease_is_left_alone_and_a_lapsed_one_resumes(enqueue, stored):
    ids = enqueue(3)
    take()
    leases.sweep()
    assert states() == {"running": 3}
    let_leases_run_out()
    drain()
    assert stored == ids


def test_a_job_delivered_twice_stores_one_result_even_from_the_late_worker(enqueue, stored):
    (job,) = enqueue()
    take()
    let_leases_run_out()
    take()
    leases.finish(job, lambda: stored.append("late worker"))
    leases.finish(job, lambda: stored.append("second worker"))
    assert stored == ["late worker"]


def test_a_job_that_kills_every_worker_fails_and_takes_no_other_with_it(enqueue):
    ids = enqueue(8)
    while batch := take():
        if ids[2] in batch.ids:
            let_leases_run_out()
        else:
            leases.finish(batch.ids[0], lambda: None)
    assert states() == {"done": 7, "failed": 1}
    assert "The worker stopped each of the 4 times" in Job.objects.get(pk=ids[2]).error


def test_one_failure_shows_on_its_job_and_the_batch_goes_on(enqueue, define):
    first, second, third = enqueue(3)
    define(lambda ids: {first: ValueError("bad \0 \ud83d"), second: lambda: 1 / 0, third: lambda: None})
    drain()
    assert list(Job.objects.order_by("pk").values_list("state", "error")) == [
        ("failed", "ValueError: bad  ?"),
        ("failed", "ZeroDivisionError: division by zero"),
        ("done", ""),
    ]


def test_a_cancelled_job_stores_nothing(enqueue, stored):
    (job,) = enqueue()
    take()
    queueing.cancel(Job.objects.all())
    leases.finish(job, lambda: stored.append(job))
    assert (stored, states()) == ([], {"cancelled": 1})


def test_a_worker_without_its_models_says_so_and_fails_no_job(enqueue, define, monkeypatch):
    def work(ids):
        raise Unavailable("The model x could not be downloaded.")

    define(work)
    enqueue(3)
    monkeypatch.setattr(running, "PAUSE_WHEN_UNAVAILABLE", 0)
    Worker.objects.create(name="test", queues=["gpu"], seen_at=timezone.now())
    drain()
    assert set(Job.objects.values_list("state", "attempts")) == {("queued", 0)}
    assert "could not be downloaded" in presence.hold_up(Queue.GPU)
    define()
    drain()
    assert presence.hold_up(Queue.GPU) is None


def test_a_silent_worker_counts_as_gone(db):
    Worker.objects.create(name="test", queues=["gpu"], seen_at=timezone.now() - timedelta(minutes=1))
    assert "No worker is running" in presence.hold_up(Queue.GPU)


@pytest.mark.django_db(transaction=True)
def test_the_slow_part_runs_outside_any_transaction(enqueue, define, stored):
    define(lambda ids: stored.append(connection.in_atomic_block) or {})
    enqueue()
    drain()
    assert stored == [False]
