"""A private PostgreSQL and Redis on loopback, which a test may kill and restart."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

from tests.processes import eventually, free_port

SECRET = "only-for-tests"


def find(program):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
    return shutil.which(program) or (debian and debian[-1])


def need(program):
    return find(program) or (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


class Postgres:
    def __enter__(self):
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="factcheck-postgres-")), free_port()
        (self.folder / "password").write_text(SECRET)
        if self.user:
            shutil.chown(self.folder, self.user)
        self.call(
            "initdb",
            "--username=factcheck",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-sync",
        )
        self.control("start")
        return self

    def __exit__(self, *error):
        self.control("stop")
        shutil.rmtree(self.folder)

    def call(self, program, *arguments):
        command = [need(program), "--pgdata=data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        """Stopping is as abrupt as a crash."""
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self.call("pg_ctl", "--wait", "--log=log", "--mode=immediate", f"--options={options}", action)

    def url(self, database="postgres"):
        return f"postgresql://factcheck:{SECRET}@127.0.0.1:{self.port}/{database}"

    def create(self, database):
        self.query(f"CREATE DATABASE {database}", "postgres")
        return self.url(database)

    def query(self, statement, database="factcheck"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


class Redis:
    def __init__(self, command):
        self.port = free_port()
        self.command = [need(command[0]), *command[1:], "--bind", "127.0.0.1", "--port", str(self.port)]

    def __enter__(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL)
        eventually(self.answers)
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def answers(self):
        with suppress(redis.ConnectionError):
            return redis.Redis("127.0.0.1", self.port, password=SECRET).ping()


if __name__ == "__main__":
    # Runs the command in its arguments with the test database on PostgreSQL.
    if not find("initdb") and not os.environ.get("CI"):
        print("PostgreSQL is not installed, so the tests ran on SQLite alone.")
        sys.exit()
    with Postgres() as server:
        sys.exit(subprocess.run(sys.argv[1:], env={**os.environ, "TEST_DATABASE_URL": server.url()}).returncode)
