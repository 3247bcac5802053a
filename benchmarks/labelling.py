"""Time a campaign through its pages, its API and its commands, and check that no label is lost or given too often.

python -m benchmarks.labelling campaign [--claims 100000] [--people 32]
python -m benchmarks.labelling retraining [--claims 10000] [--people 8]

With DATABASE_URL (an empty database) it runs on PostgreSQL.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from threading import Event

import django
import requests

from benchmarks.desk import API, FACTCHECK, report, running

PACE, PACED_SECONDS, FLAT_OUT_SECONDS = 10, 60, 15


class Annotator:
    """Sends what the page's form would."""

    def __init__(self, url: str, session_key: str, task: str) -> None:
        self.url, self.session, self.random = url, requests.Session(), Random(session_key)
        self.session.trust_env = False
        self.session.cookies["factcheck_session"] = session_key
        self.page = self.get(f"/p/newsroom/label/{task}/").text
        self.answers = 0

    def get(self, path: str) -> requests.Response:
        response = self.session.get(self.url + path)
        response.raise_for_status()
        return response

    def answer(self) -> float:
        address, turn = re.findall(
            r'id="answer" method="post" action="(.*?)".*?name="turn" value="(\d+)"', self.page, re.S
        )[0]
        form = {
            "csrfmiddlewaretoken": self.session.cookies["factcheck_csrf"],
            "turn": turn,
            "value": self.random.choice(re.findall('name="value" value="(.*?)"', self.page)),
            "set1": re.findall('name="set1" value="(.*?)"', self.page)[: self.random.randint(1, 2)],
        }
        started = time.perf_counter()
        response = self.session.post(self.url + address, form, headers={"HX-Request": "true"})
        took = time.perf_counter() - started
        response.raise_for_status()
        self.page, self.answers = response.text, self.answers + 1
        return took

    def work(self, pace: float, stop: Event) -> list[float]:
        """Answers come at random, one in `pace` seconds on average, so people's do collide."""
        waits = []
        while not stop.wait(pace and self.random.expovariate(1 / pace)):
            waits.append(self.answer())
        return waits


def work_during(name: str, people: Sequence[Annotator], pace: float, meanwhile: Callable[[], object]) -> None:
    stop, started = Event(), time.perf_counter()
    with ThreadPoolExecutor(len(people)) as pool:
        working = [pool.submit(person.work, pace, stop) for person in people]
        try:
            meanwhile()
        finally:
            stop.set()
    waits, took = [1000 * wait for one in working for wait in one.result()], time.perf_counter() - started
    spread = f"median {median(waits):.0f} ms, p95 {quantiles(waits, n=20)[-1]:.0f} ms, longest {max(waits):.0f} ms"
    print(f"{name}: {len(waits):,} labels in {took:.0f} s ({len(waits) / took:.1f} a second); {spread}", flush=True)


def campaign(people: Sequence[Annotator], claims: int, folder: Path) -> None:
    from benchmarks.labelling_data import label_file

    work_during("One label each in 10 s", people, PACE, partial(time.sleep, PACED_SECONDS))
    work_during("Flat out", people, 0, partial(time.sleep, FLAT_OUT_SECONDS))
    (folder / "labels.jsonl").write_bytes(label_file(claims))
    command(f"import labels {folder}/labels.jsonl", f"factcheck import labels, {claims:,} rows")
    for options in ["fcheck --evidence text", "fever", "nli", "labels", "fcheck --splits stratified --shuffle"]:
        command(f"export {options}", f"factcheck export {options}")
    for path in ["exports/dataset/?format=fcheck&evidence=text", "campaign/dashboard/", "campaign/dashboard/"]:
        report(f"GET {API}/{path}", partial(people[0].get, f"{API}/{path}"))
    for path in [
        "exports/",
        "label/claims/conflicts/",
        "label/claims/agreement/",
        "label/claims/conflicts/?state=flagged",
    ]:
        report(f"GET {path}", partial(people[0].get, f"/p/newsroom/{path}"))


def command(arguments: str, name: str) -> None:
    """With its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen([*FACTCHECK, *arguments.split()], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{name} failed")
    print(f"{name:62} {time.perf_counter() - started:7.1f} s, {usage.ru_maxrss // 1024} MB", flush=True)


def main(what: str, claims: int | None, people: int) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(FACTCHECK_HOME=str(folder), FACTCHECK_LOG_LEVEL="WARNING")
        os.environ["DJANGO_SETTINGS_MODULE"] = "factcheck.settings"
        django.setup()
        from benchmarks import labelling_data as data

        sessions, task = data.new_desk(people), "claims" if what == "campaign" else "questions"
        claims = claims or (100_000 if what == "campaign" else 10_000)
        (data.add_claims if what == "campaign" else data.add_rated_questions)(claims)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
        server = stack.enter_context(running("serve", "--no-worker", "--port", str(port)))
        next(line for line in server.stdout or () if "The desk is at" in line)
        annotators = [Annotator(f"http://127.0.0.1:{port}", session, task) for session in sessions]
        if what == "campaign":
            campaign(annotators, claims, folder)
        else:
            retrain = partial(command, "train questions", f"factcheck train questions, {claims:,} labels")
            work_during("While it ran, one label each in 2 s", annotators, 2, retrain)
        data.check(sum(person.answers for person in annotators))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["campaign", "retraining"])
    parser.add_argument("--claims", type=int)
    parser.add_argument("--people", type=int, default=32)
    main(**vars(parser.parse_args()))
