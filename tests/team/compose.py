"""docker-compose.yml's own commands and variables, run as processes."""

import re
import subprocess
import sys

import yaml

from tests.processes import ROOT
from tests.services import SECRET

VARIABLES = {"POSTGRES_PASSWORD": SECRET, "REDIS_PASSWORD": SECRET, "FACTCHECK_SECRET_KEY": f"{SECRET}-0123456789-" * 3}
TEXT = (ROOT / "docker-compose.yml").read_text()
SERVICES = yaml.safe_load(re.sub(r"\$\{(\w+):[?-](.*?)\}", lambda m: VARIABLES.get(m[1], m[2]), TEXT))["services"]


def environment(postgres, redis):
    """Only the addresses differ from the file's."""
    return {
        name: value.replace("postgres:5432", f"127.0.0.1:{postgres.port}").replace(
            "redis:6379", f"127.0.0.1:{redis.port}"
        )
        for name, value in SERVICES["web"]["environment"].items()
    }


def on_loopback(command, site):
    return [part.replace("0.0.0.0", "127.0.0.1").replace("8000", str(site.port)) for part in command]


def start(site, service):
    program, *arguments = on_loopback(SERVICES[service]["command"], site)
    assert (program, SERVICES[service]["environment"]) == ("factcheck", SERVICES["web"]["environment"])
    site.start(service, *arguments)


def is_healthy(site, service):
    _, program, *arguments = on_loopback(SERVICES[service]["healthcheck"]["test"], site)
    command = [{"factcheck": site.program, "python": sys.executable}[program], *arguments]
    return subprocess.run(command, env=site.environment, capture_output=True).returncode == 0
