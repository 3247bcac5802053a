"""A desk to time: its command, its server, and a signed-in person."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import requests

from benchmarks.speed.timing import Took, timed_process

FACTCHECK = [sys.executable, "-m", "factcheck"]
PAGES, API = "/p/newsroom", "/api/v1/projects/newsroom"


def command(*arguments: str | Path) -> Took:
    return timed_process(*FACTCHECK, *arguments)


def wait_until(is_done: Callable[[], object], pause: float = 0.2) -> None:
    deadline = time.monotonic() + 1_800
    while not is_done():
        if time.monotonic() > deadline:
            sys.exit("The desk did not finish its work.")
        time.sleep(pause)


class Server(NamedTuple):
    url: str
    pid: int
    password: str | None  # of `admin`, on a desk's first start


@contextmanager
def serving(*options: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    arguments = [*FACTCHECK, "serve", "--port", str(port), *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            greeting = ""
            for line in process.stdout or ():
                greeting += line
                if "changepassword" in line:
                    break
            password = re.search(r"the password (\S+)", greeting)
            yield Server(f"http://127.0.0.1:{port}", process.pid, password[1] if password else None)
        finally:
            process.terminate()


class Person:
    """Sends what a browser would. Any error ends the benchmark, since a refusal is quick."""

    def __init__(self, server: Server, session_key: str | None = None) -> None:
        self.url, self.session = server.url, requests.Session()
        self.session.trust_env = False
        self.session.hooks["response"].append(lambda response, **options: response.raise_for_status())
        self.get("/sign-in/")
        if session_key:
            self.session.cookies["factcheck_session"] = session_key
        else:
            self.post("/sign-in/", {"username": "admin", "password": server.password})

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.session.get(self.url + path, **options)

    def post(
        self, path: str, form: dict[str, Any] | None = None, htmx: bool = False, **options: Any
    ) -> requests.Response:
        headers = {"X-CSRFToken": self.session.cookies["factcheck_csrf"]} | ({"HX-Request": "true"} if htmx else {})
        return self.session.post(self.url + path, form, headers=headers, **options)
