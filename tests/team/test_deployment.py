import os
import shutil
import subprocess

import pytest
import requests

from factcheck.jobs.kinds import LANES, Queue
from tests.processes import ROOT, Site
from tests.team import compose

PUBLIC = "https://desk.example.org"
FROM_PROXY = {"Host": "desk.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}


def test_compose_accepts_the_file_only_with_every_secret():
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.run([*program, "version"], capture_output=True).returncode:
        pytest.skip("Docker Compose is not installed")

    def accepts(variables):
        command = [*program, "--env-file", os.devnull, "--profile", "gpu", "config", "--quiet"]
        return subprocess.run(command, cwd=ROOT, env={"PATH": os.environ["PATH"], **variables}).returncode == 0

    assert accepts(compose.VARIABLES)
    assert not any(accepts({**compose.VARIABLES, name: ""}) for name in compose.VARIABLES)


def test_compose_runs_a_worker_for_each_lane_and_so_for_every_queue():
    commands = [service.get("command", []) for service in compose.SERVICES.values() if "profiles" not in service]
    lanes = [tuple(command[-1].split(",")) for command in commands if "worker" in command]
    assert lanes == LANES
    assert sorted(queue for lane in lanes for queue in lane) == sorted(Queue)


def test_djangos_deployment_check_is_clean(tmp_path):
    done = Site(tmp_path, FACTCHECK_URL=PUBLIC).run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (0 silenced)" in done.stdout


def test_behind_a_tls_proxy(tmp_path):
    with Site(tmp_path, FACTCHECK_URL=PUBLIC) as site:
        url = f"{site.serve('--no-worker').url}/sign-in/"
        assert requests.get(url, allow_redirects=False).headers["Location"] == f"{PUBLIC}/sign-in/"
        assert requests.get(url, headers={**FROM_PROXY, "Host": "elsewhere.example"}).status_code == 400

        page = requests.get(url, headers=FROM_PROXY, allow_redirects=False)
        assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
        token = page.cookies["factcheck_csrf"]

        def sign_in(password, **headers):
            form = {"username": "admin", "password": password, "csrfmiddlewaretoken": token}
            headers = {**FROM_PROXY, "Origin": PUBLIC, "Cookie": f"factcheck_csrf={token}", **headers}
            return requests.post(url, form, headers=headers, allow_redirects=False)

        assert sign_in(site.password, Origin="https://elsewhere.example").status_code == 403
        # The lock falls on the address that the proxy saw, whatever the client put before it.
        for n in range(5):
            sign_in("wrong", **{"X-Forwarded-For": f"198.51.100.{n}, 192.0.2.7"})
        assert sign_in(site.password).status_code == 429
        cookies = sign_in(site.password, **{"X-Forwarded-For": "192.0.2.8"}).cookies
        assert {(cookie.name, cookie.secure) for cookie in cookies} == {
            ("factcheck_csrf", True),
            ("factcheck_session", True),
        }


def test_forwarding_headers_from_anyone_but_the_proxy_are_ignored(tmp_path):
    with Site(tmp_path, FACTCHECK_URL=PUBLIC, FACTCHECK_TRUSTED_PROXY="192.0.2.1") as site:
        assert requests.get(site.serve("--no-worker").url, headers=FROM_PROXY, allow_redirects=False).status_code == 301
