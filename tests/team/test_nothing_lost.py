"""Real servers, real workers and real models, killed while they work."""

import os
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from pathlib import Path

import psutil
import pytest

from tests.processes import ROOT, Site, eventually
from tests.services import Redis
from tests.support import jsonl, rows_of
from tests.team import compose

pytestmark = pytest.mark.slow
CLAIMS = 500
QUICK = {
    "FACTCHECK_LEASE_SECONDS": "6",
    "FACTCHECK_SMALLEST_BATCH": "12",
    "FACTCHECK_MODEL_QUESTIONS": "google/flan-t5-small",  # asking is most of a check, and no test here reads a question
    "PYTHONPATH": f"{Path(__file__).parent}/poison:{ROOT}",
}
RESULTS = """SELECT reference, (SELECT count(*) FROM correction_run WHERE claim_id = claim.id)
             FROM claims_claim claim WHERE reference LIKE 'bulk-%'"""
CHECKING = "SELECT 1 FROM jobs_job WHERE state = 'running' AND kind = 'check_claim'"
PATIENCE = 300
SERVICES = ["web", "sweeper", "worker", "slow-worker", "gpu-worker"]


@pytest.fixture(scope="class")
def team(postgres, tmp_path_factory):
    """It ends with its class, or its workers would spend the other tests' time on idle jobs."""
    postgres.create("factcheck")
    with Redis(compose.SERVICES["redis"]["command"]) as redis:
        variables = {**compose.environment(postgres, redis), **QUICK, "OMP_NUM_THREADS": "1"}
        with Site(tmp_path_factory.mktemp("team"), **variables) as site:
            for service in SERVICES:  # all at once, on an empty database
                compose.start(site, service)
            site.redis = redis
            yield site.wait_until_up()


def import_backlog(site, *extra):
    """The models' time goes with the length of a claim, and a correction takes ten times as long."""
    rows = [
        {"id": f"bulk-{n}", "claim": "It rained." if n % 50 else "It never rained.", "evidence": "It rained."}
        for n in range(CLAIMS)
    ]
    site.run("import", "claims", "/dev/stdin", input=jsonl([*extra, *rows]))


def wait_for(query, results):
    """Until there are this many results, with work still in hand."""
    eventually(lambda: sum(count for _, count in query(RESULTS)) >= results, PATIENCE)
    eventually(lambda: query(CHECKING))


def freeze_at_work(worker, query):
    """Between two batches a worker holds nothing, and to kill it there would show nothing."""

    def holds_a_batch():
        worker.resume()
        eventually(lambda: len(query(CHECKING)) > 1)
        worker.suspend()
        eventually(lambda: worker.status() == psutil.STATUS_STOPPED)
        return len(query(CHECKING)) > 1  # the first one's result may be on its way to the database

    eventually(holds_a_batch, PATIENCE)
    return worker


def assert_one_result_each(query):
    eventually(
        lambda: not query("SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running') AND priority < 20"), PATIENCE
    )
    assert Counter(count for _, count in query(RESULTS)) == {1: CLAIMS}
    assert query("SELECT 1 FROM jobs_job WHERE attempts > 1 AND state = 'done'"), "no job was interrupted"


class TestATeam:
    def test_the_documented_client_does_the_main_job(self, team):
        token = team.run("token", "admin").stdout.strip()
        for _ in range(2):
            client = [sys.executable, ROOT / "docs/examples/client.py", team.url, token]
            (row,) = rows_of(subprocess.run(client, check=True, capture_output=True, timeout=PATIENCE).stdout)
            assert (row["decision"], row["final_text"]) == ("accepted", "The ferry was built in 1998.")
        assert all(compose.is_healthy(team, service) for service in SERVICES)
        assert not psutil.Process(team.processes["web"].pid).children()

    def test_killing_a_worker_redis_and_postgres_loses_and_repeats_nothing(self, team, postgres):
        import_backlog(team, {"id": "poison", "claim": "POISON is in this claim.", "evidence": "It is."})
        wait_for(postgres.query, 60)
        os.killpg(team.processes["worker"].pid, signal.SIGKILL)
        compose.start(team, "worker")  # as Docker's restart policy would

        wait_for(postgres.query, 150)
        team.redis.__exit__()
        assert team.run("import", "claims", "/dev/stdin", input="Sent while Redis is down.\n").stdout.startswith(
            "1 added"
        )
        wait_for(postgres.query, 230)  # the work goes on without it
        team.redis.__enter__()

        wait_for(postgres.query, 300)
        postgres.control("stop")
        assert not compose.is_healthy(team, "web")
        postgres.control("start")

        assert_one_result_each(postgres.query)
        failed = (
            "SELECT reference, error FROM claims_claim JOIN jobs_job job ON job.id = job_id WHERE job.state != 'done'"
        )
        assert postgres.query(failed) == [("poison", "The worker stopped each of the 4 times that it tried this.")]
        assert all(process.poll() is None for process in team.processes.values())
        assert all("check_claim: " in team.log(worker) for worker in ["worker", "gpu-worker"])
        assert "Timed out waiting for UP" not in "".join(map(team.log, team.processes))
        assert "rained" not in "".join(map(team.log, team.processes))
        eventually(team.is_up)


def test_killing_the_embedded_worker_loses_and_repeats_nothing(tmp_path):
    with Site(tmp_path, **QUICK) as site:
        server = psutil.Process(site.serve().processes["web"].pid)
        database = sqlite3.connect(tmp_path / "home/desk.sqlite3", timeout=30)

        def query(statement):
            return database.execute(statement).fetchall()

        import_backlog(site)
        wait_for(query, 100)
        freeze_at_work(next(child for child in server.children() if "gpu,search" in child.cmdline()), query).kill()
        assert_one_result_each(query)

        workers = server.children()
        assert len(workers) == 2
        server.kill()
        eventually(lambda: all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers))
