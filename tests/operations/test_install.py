"""The package as others install it, away from the checkout."""

import json
import re
import subprocess
import sys
import sysconfig
import venv

import pytest
import requests

from tests.processes import ROOT, Site
from tests.support import CLAIM, CORRECTION

pytestmark = pytest.mark.slow


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_corrects_a_claim_and_serves_a_styled_page(source, tmp_path):
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (requirement,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        requirement = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    venv.create(tmp_path / "venv")
    run(sys.executable, "-m", "pip", "--python", tmp_path / "venv", "install", "--quiet", "--no-deps", requirement)
    # Borrow the dependencies. The .pth files beside them are not read, so the checkout stays out of sight.
    (packages,) = (tmp_path / "venv").glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    with Site(tmp_path / "desk", program=tmp_path / "venv/bin/factcheck") as site:
        assert (
            json.loads(site.run("correct", "--claim", CLAIM, "--evidence", CORRECTION).stdout)["correction"]
            == CORRECTION
        )
        page = requests.get(site.serve("--no-worker").url).text
        stylesheet = requests.get(site.url + re.search(r'rel="stylesheet" href="(.*?)"', page)[1])
        assert stylesheet.headers["Content-Type"].startswith("text/css")
        assert ".masthead" in stylesheet.text
