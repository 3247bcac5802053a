"""Every page and list, on a desk with two projects of one size: one that has been worked on, and a fresh import."""

import os
from collections.abc import Iterator
from functools import partial

import requests

from benchmarks.speed import addresses, samples
from benchmarks.speed.desk import API, PAGES, Person, Server, serving
from benchmarks.speed.files import expect
from benchmarks.speed.multiplying import carelessly
from benchmarks.speed.timing import Bench, Timing, timed
from factcheck.accounts import database
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, Role, User
from factcheck.accounts.projects import create_project
from factcheck.claims.models import Claim
from factcheck.jobs import leases
from factcheck.jobs.kinds import Queue, kinds
from factcheck.jobs.models import Job

CLAIMS, ORIGINALS, TRIES, BATCH = 10_000, 500, 20, 16
METRICS_TOKEN = "for-the-benchmark"


def run(bench: Bench) -> Iterator[Timing]:
    yield from time_all(*build(CLAIMS * bench.scale))


def build(size: int) -> tuple[Seat, list[str]]:
    database.prepare()
    project = Project.objects.get()
    (admin,) = samples.seats(project, Role.ADMIN, 1)
    User.objects.update(is_superuser=True)
    reviewers, annotators = samples.seats(project, Role.REVIEWER, 8), samples.seats(project, Role.ANNOTATOR, 16)
    samples.work_on(samples.import_claims(project, ORIGINALS), admin, reviewers, annotators)
    with carelessly():
        samples.grow(project, size // ORIGINALS)
        backlog = create_project(name="Backlog", by=admin.user)
        samples.import_claims(backlog, ORIGINALS)
        samples.grow(backlog, size // ORIGINALS)
    samples.settle()
    paths = [*addresses.of_every_page(project, addresses.things(admin))]
    paths += [path for one in (project, backlog) for path in addresses.of_long_lists(one, admin)]
    expect("Claims", project.claims.count(), size)
    return admin, list(dict.fromkeys(paths))


def time_all(admin: Seat, paths: list[str]) -> Iterator[Timing]:
    size = admin.project.claims.count()
    os.environ.update(FACTCHECK_METRICS_TOKEN=METRICS_TOKEN, FACTCHECK_REQUESTS_PER_MINUTE="1000000")
    with serving("--no-worker") as server:
        person = Person(server, samples.session_of(admin))
        for path in paths:
            headers = {"Authorization": f"Bearer {METRICS_TOKEN}"} if path == "/metrics" else {}
            try:
                took = timed([partial(person.get, path, headers=headers)] * TRIES, server.pid)
            except requests.HTTPError as error:
                if error.response.status_code == 405:
                    continue
                raise
            feature = "dashboard " * bool(addresses.DASHBOARDS.search(path)) + path
            yield Timing(feature, "API" if path.startswith("/api/") else "page", size, took)
        yield accept_and_next(admin, person, server, size)
    kinds()  # a worker has imported them before it asks
    took = timed([partial(leases.take, Queue.GPU, lambda kind: BATCH)] * TRIES)
    expect("Jobs claimed", Job.objects.filter(state=Job.State.RUNNING).count(), TRIES * BATCH)
    yield Timing("claim a batch of jobs", "library", leases.waiting(Queue.GPU).count(), took)
    claimed = Claim.objects.filter(job__in=Job.objects.filter(state=Job.State.RUNNING)).select_related("project")
    yield Timing("store a check", "library", size, timed([partial(samples.check, claim) for claim in claimed[:TRIES]]))


def accept_and_next(admin: Seat, person: Person, server: Server, size: int) -> Timing:
    def accept(number: int, version: int) -> None:
        form = {"version": version, "decision": "accepted"}
        person.post(f"{PAGES}/claims/{number}/decide/?status=to_review", form, htmx=True)

    before = admin.project.reviews.count()
    waiting = person.get(f"{API}/claims/?status=to_review&has_correction=true&limit={TRIES}").json()["results"]
    took = timed([partial(accept, claim["number"], claim["version"]) for claim in waiting], server.pid)
    expect("Reviews", admin.project.reviews.count() - before, TRIES)
    return Timing("accept and get the next", "page", size, took)
