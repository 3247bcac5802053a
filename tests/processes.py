"""A desk as its users run it: real commands in their own processes, and HTTP between them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import requests

FACTCHECK = Path(sys.executable).with_name("factcheck")
ROOT = Path(__file__).parent.parent


def eventually(check, seconds=60):
    """The first true value of `check`. The limit only ends a hung test; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


class Site:
    def __init__(self, folder, program=FACTCHECK, **variables):
        self.folder, self.program, self.processes = folder, program, {}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment = {**inherited, "FACTCHECK_HOME": str(folder / "home"), **variables}
        folder.mkdir(exist_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for name, process in self.processes.items():
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            print(f"--- {name}\n{self.log(name)[-6000:]}")  # shown if the test failed

    def run(self, *arguments, check=True, **options):
        command = [self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True, **options)
        assert done.returncode == 0 or not check, done.stderr
        return done

    def start(self, name, *arguments, **variables):
        with (self.folder / f"{name}.log").open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [self.program, *map(str, arguments)],
                env={**self.environment, **variables},
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        return self.processes[name]

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def serve(self, *options):
        self.start("web", "serve", "--port", self.port, *options)
        return self.wait_until_up()

    def wait_until_up(self):
        eventually(self.is_up)
        self.password = re.search(r"with the password (\S+)", self.log("web"))[1]
        return self

    def is_up(self):
        assert self.processes["web"].poll() is None, self.log("web")
        with suppress(requests.ConnectionError):
            return requests.get(f"{self.url}/healthz", timeout=30).ok

    def exported(self):
        output = self.run("export", "corrections", "--project", "newsroom").stdout
        return [json.loads(line) for line in output.splitlines()]
