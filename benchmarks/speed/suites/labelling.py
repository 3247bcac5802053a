"""Annotators who never pause. No label may be lost, and no claim handed to too many."""

import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import choice

from django.db.models import Count, F, Q

from annotation.campaign import judging, sending
from annotation.models import Assignment, Item, Label
from benchmarks.speed import samples
from benchmarks.speed.desk import API, PAGES, Person, serving
from benchmarks.speed.files import expect
from benchmarks.speed.timing import Bench, Interface, Timing, Took, timed
from factcheck.accounts import database
from factcheck.accounts.models import Project, Role

CLAIMS, ORIGINALS, PASSAGES, ANNOTATORS, SECONDS = 20_000, 1_000, 5, 16, 15
FORM = re.compile(
    r'id="answer" method="post" action="(.*?)".*?name="turn" value="(\d+)".*?name="set1" value="(.*?)"', re.S
)
VALUES = list(judging.VALUES)


def run(bench: Bench) -> Iterator[Timing]:
    database.prepare()
    project, size = Project.objects.get(), CLAIMS * bench.scale
    (admin,) = samples.seats(project, Role.ADMIN, 1)
    sending.send_claims(admin, upload=samples.import_claims(project, ORIGINALS, PASSAGES).pk)
    # Unlabelled claims go first. Without that, people compete for each claim's second place, which is the hard case.
    Item.objects.update(priority=F("draw"))
    samples.grow(project, size // ORIGINALS)
    expect("Claims to label", Item.objects.filter(is_open=True, wanted=2).count(), size)
    samples.settle()
    sessions = list(map(samples.session_of, samples.seats(project, Role.ANNOTATOR, ANNOTATORS)))
    ways: dict[Interface, Callable[[Person], Iterator[None]]] = {"page": on_the_page, "API": by_the_api}
    with serving("--no-worker") as server:
        for interface, way in ways.items():
            before, waits = Label.objects.count(), list[float]()
            took = timed([partial(flat_out, [way(Person(server, key)) for key in sessions], waits)], server.pid)
            expect("Labels stored", Label.objects.count() - before, len(waits))
            places = Count(
                "assignments", filter=Q(assignments__state__in=[Assignment.State.HELD, Assignment.State.DONE])
            )
            expect("Claims handed to too many", Item.objects.alias(n=places).filter(n__gt=F("wanted")).count(), 0)
            yield Timing(
                "label and get the next", interface, size, Took(waits, took.peak_mb), len(waits) / took.seconds[0]
            )


def flat_out(people: list[Iterator[None]], waits: list[float]) -> None:
    end = time.perf_counter() + SECONDS

    def work(steps: Iterator[None]) -> None:
        next(steps)  # to the first claim
        while (started := time.perf_counter()) < end:
            next(steps)
            waits.append(time.perf_counter() - started)

    with ThreadPoolExecutor(len(people)) as pool:
        list(pool.map(work, people))


def on_the_page(person: Person) -> Iterator[None]:
    page = person.get(f"{PAGES}/label/claims/")
    while True:
        yield
        address, turn, passage = FORM.findall(page.text)[0]
        page = person.post(address, {"turn": turn, "value": choice(VALUES), "set1": passage}, htmx=True)


def by_the_api(person: Person) -> Iterator[None]:
    held = person.post(f"{API}/label/claims/next/").json()["next"]
    while True:
        yield
        answer = {"turn": held["turn"], "value": choice(VALUES), "evidence": [[held["subject"]["passages"][0]["key"]]]}
        held = person.post(f"{API}/label/claims/{held['item']}/", json=answer).json()["next"]
