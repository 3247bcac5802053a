"""Time a new desk through its pages, its API and its commands.

python benchmarks/desk.py CLAIMS.jsonl [--backlog 10000] [--workers 2]

With DATABASE_URL (an empty database) and CELERY_BROKER_URL set, it starts a sweeper and Celery workers too.
"""

import argparse
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import requests

FACTCHECK = [sys.executable, "-m", "factcheck"]
PASTED = 20
API = "/api/v1/projects/newsroom"


class Journalist:
    def __init__(self, url: str, password: str) -> None:
        self.url, self.session = url, requests.Session()
        self.session.hooks["response"].append(lambda response, **options: response.raise_for_status())
        self.get("/sign-in/")
        self.post("/sign-in/", {"username": "admin", "password": password})

    def get(self, path: str) -> requests.Response:
        return self.session.get(self.url + path)

    def post(self, path: str, form: dict[str, Any], **options: Any) -> requests.Response:
        return self.session.post(
            self.url + path, {**form, "csrfmiddlewaretoken": self.session.cookies["factcheck_csrf"]}, **options
        )

    def check(self, row: dict[str, Any]) -> None:
        """Paste a claim, and poll as the page does until its result is shown."""
        form = {"claim": row["claim"], "evidence-TOTAL_FORMS": len(row["evidence"]), "evidence-INITIAL_FORMS": 0}
        form |= {
            f"evidence-{n}-{key}": passage[key]
            for n, passage in enumerate(row["evidence"])
            for key in ("title", "text")
        }
        path = self.post("/p/newsroom/claims/new/", form).url.removeprefix(self.url)
        while "HX-Refresh" not in self.get(f"{path}progress/").headers:
            time.sleep(0.25)
        if 'class="explanation"' not in self.get(path).text:
            sys.exit(f"The check of {path} failed.")

    def accept(self, claim: dict[str, Any]) -> None:
        form = {"version": claim["version"], "decision": "accepted" if claim["correction"] else "confirmed"}
        self.post(
            f"/p/newsroom/claims/{claim['number']}/decide/?status=to_review", form, headers={"HX-Request": "true"}
        )


def report(name: str, *actions: Callable[[], object]) -> None:
    seconds = []
    for action in actions:
        started = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - started)
    print(f"{name:62} median {median(seconds):7.3f} s, longest {max(seconds):7.3f} s", flush=True)


@contextmanager
def running(*arguments: str, **variables: str) -> Iterator[subprocess.Popen[str]]:
    environment = {**os.environ, **variables}
    with subprocess.Popen([*FACTCHECK, *arguments], stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield process
        finally:
            process.terminate()


def start(stack: ExitStack, workers: int) -> Journalist:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    server = stack.enter_context(running("serve", "--port", str(port)))
    password = next(match[1] for line in server.stdout or () if (match := re.search(r"the password (\S+)", line)))
    if os.environ.get("CELERY_BROKER_URL"):
        stack.enter_context(running("sweep"))
        for _ in range(workers):
            stack.enter_context(running("worker", OMP_NUM_THREADS=str(max(1, (os.cpu_count() or 1) // workers))))
    return Journalist(f"http://127.0.0.1:{port}", password)


def main(claims: Path, backlog: int, workers: int) -> None:
    rows = [json.loads(line) for line in claims.read_bytes().splitlines()]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ.update(FACTCHECK_HOME=str(folder), FACTCHECK_LOG_LEVEL="WARNING")
        journalist = start(stack, workers)
        pastes = (partial(journalist.check, row) for row in rows)
        report("Start to first result, loading the models", next(pastes))
        report("Paste to result, idle", *islice(pastes, PASTED))

        bulk = (json.dumps({**row, "id": f"bulk-{n}"}) + "\n" for n, row in enumerate(islice(cycle(rows), backlog)))
        (folder / "backlog.jsonl").write_text("".join(bulk))
        command = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
        report(
            f"factcheck import claims, {backlog:,} rows",
            partial(command, [*FACTCHECK, "import", "claims", folder / "backlog.jsonl"]),
        )
        report("Paste to result, behind that backlog", *islice(pastes, PASTED))

        print("While the workers are busy:")
        checked = journalist.get(f"{API}/claims/?status=to_review&limit=20").json()["results"]
        report("Accept and get the next claim", *(partial(journalist.accept, claim) for claim in checked))
        pages = ["claims/?status=to_review", "claims/?q=nowhere", "claims/30/", "uploads/1/", "jobs/"]
        for path in [*(f"/p/newsroom/{page}" for page in pages), f"{API}/claims/", f"{API}/claims/30/"]:
            report(f"GET {path}", *[partial(journalist.get, path)] * 10)
        report("Download all claims", partial(journalist.get, "/p/newsroom/corrections.jsonl"))
        report("factcheck export corrections", partial(command, [*FACTCHECK, "export", "corrections"]))
        report("factcheck backup", partial(command, [*FACTCHECK, "backup", folder / "desk.zip"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("claims", type=Path, help="rows with `claim`, and `evidence` as titled passages")
    parser.add_argument("--backlog", type=int, default=10_000)
    parser.add_argument("--workers", type=int, default=2)
    main(**vars(parser.parse_args()))
