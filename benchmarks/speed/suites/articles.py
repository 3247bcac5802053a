"""Drafts and searches against a corpus of a year's news."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.speed import files, public
from benchmarks.speed.desk import API, PAGES, Person, Server, command, serving, wait_until
from benchmarks.speed.timing import Bench, Interface, Timing, Took, timed

WORDS, SEARCHES = 1_000, 10


def run(bench: Bench) -> Iterator[Timing]:
    words = WORDS * bench.scale
    drafts, stories = public.news(bench, words, 4 if bench.scale == 1 else 1)
    (text := bench.folder / "draft.txt").write_text(drafts[0])
    command("setup", "--no-demo")
    yield Timing.bulk("detect claims, words", "command", words, command("detect", text))
    built = command("corpus", "add", "news", files.write_rows(bench.folder / "news.jsonl", stories))
    yield Timing.bulk("build a corpus with vectors, stories", "command", len(stories), built)
    with serving() as server:
        person = Person(server)
        search_by_api(person, stories[0]["title"])  # answered once the worker has its models
        ways: dict[Interface, list[str]] = {"page": drafts[::2], "API": drafts[1::2]}
        for interface, its in ways.items():
            if its:
                yield from check(server, person, interface, its, words)
        titles = iter(story["title"] for story in stories[1:])
        for interface, search in zip(ways, (search_on_the_page, search_by_api), strict=True):
            took = timed([partial(search, person, next(titles)) for _ in range(SEARCHES)], server.pid)
            yield Timing("search, with stances", interface, len(stories), took)


def check(server: Server, person: Person, interface: Interface, drafts: list[str], words: int) -> Iterator[Timing]:
    firsts: list[float] = []

    def see_through(draft: str) -> None:
        started = time.perf_counter()
        if interface == "page":
            number = person.post(f"{PAGES}/articles/new/", {"text": draft}).url.split("/")[-2]
        else:
            number = person.post(f"{API}/articles/", json={"text": draft}).json()["number"]

        def article() -> Any:
            return person.get(f"{API}/articles/{number}/").json()

        wait_until(lambda: any(mark["claim"] and mark["claim"]["verdict"] for mark in article()["marks"]))
        firsts.append(time.perf_counter() - started)
        if interface == "page":
            wait_until(lambda: "<progress" not in person.get(f"{PAGES}/articles/{number}/progress/").text, 0.7)
        else:
            wait_until(lambda: article()["status"] != "checking", 0.7)
        files.expect("Claims with no verdict", sum(not mark["claim"]["verdict"] for mark in article()["marks"]), 0)

    took = timed([partial(see_through, draft) for draft in drafts], server.pid)
    yield Timing("check an article, first result", interface, words, Took(firsts, took.peak_mb))
    yield Timing("check an article", interface, words, took)


def search_on_the_page(person: Person, query: str) -> None:
    path = person.post(f"{PAGES}/search/", {"query": query}).url.removeprefix(person.url)
    wait_until(lambda: person.get(path, headers={"HX-Request": "true"}).status_code != 204)


def search_by_api(person: Person, query: str) -> None:
    path = f"{API}/searches/{person.post(f'{API}/searches/', json={'query': query}).json()['id']}/"
    wait_until(lambda: person.get(path).json()["state"] == "done")
