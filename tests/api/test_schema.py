import subprocess

import pytest
from django.core.management import call_command
from django.db import connection

from factcheck.accounts import tokens
from factcheck.accounts.models import User
from tests.labelling import add_statement, take
from tests.processes import FACTCHECK, ROOT
from tests.support import finish_check


def test_the_schema_is_valid_with_no_guesswork(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    assert "/api/v1/projects/{project}/claims/" in (tmp_path / "schema.yml").read_text()


def test_the_manual_shows_the_client_that_is_tested():
    assert (ROOT / "docs/examples/client.py").read_text() in (ROOT / "docs/api.md").read_text()


@pytest.mark.slow
def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_schema(
    live_server, admin, reviewer, add_claim, settings, tmp_path
):
    settings.REQUESTS_PER_MINUTE = 10**6
    User.objects.filter(pk=admin.user.pk).update(is_superuser=True)
    claim = finish_check(add_claim())
    item = add_statement(admin.project)
    take(admin)
    # Real ids, so that requests get past "not found"; and nothing that would end the run's own access.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.project" = "newsroom"\n"path.number" = {claim.pk}\n"path.user_id" = {reviewer.user.pk}\n'
        f'"path.task" = "claims"\n"path.item" = {item.pk}\n'
    )
    command = [
        FACTCHECK.with_name("schemathesis"),
        "run",
        f"{live_server}/api/schema/",
        f"--seed={len(connection.vendor)}",  # each database's pass tries other requests
        "--max-examples=10",
    ]
    command += ["--checks=not_a_server_error,response_schema_conformance", "--phases=fuzzing", "--no-color"]
    command += [f"--header=Authorization: Bearer {tokens.issue(admin.user, 'fuzz', by=None)}"]
    command += ["--exclude-operation-id-regex=deleteToken|postPurgeClaim", "--suppress-health-check=all"]
    assert subprocess.run(command, cwd=tmp_path).returncode == 0
    assert admin.project.claims.count() > 2
