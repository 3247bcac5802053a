import logging

from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from factcheck.accounts.projects import create_project
from factcheck.claims.models import Claim
from factcheck.jobs.models import Job, Worker

URL = "/p/newsroom/jobs/"


def statuses():
    return [claim.status for claim in Claim.objects.order_by("id")]


def test_the_page_shows_workers_depth_throughput_and_failures(admin, browser_of, claim, add_claim):
    add_claim()
    Job.objects.filter(pk=add_claim("This one broke.").job_id).update(state="failed", error="ValueError: no")
    assert "No worker is running" in browser_of(admin).get(URL).text
    Worker.objects.create(name="7@press", queues=["gpu"], seen_at=timezone.now())
    page = browser_of(admin).get(URL)
    assert page.context["queues"][0][:-1] == ("gpu", 2, 0, 1, 0, 1, 0.2)  # one waits to study questions
    assert all(part in page.text for part in ["7@press", "This one broke.", "ValueError: no"])


def test_cancel_and_retry_stay_within_the_project(admin, browser_of, add_claim, seat_for):
    first, _ = add_claim(), add_claim()
    theirs = add_claim(seat=seat_for("otto", "admin", project=create_project(name="Other", by=None)))
    client = browser_of(admin)
    client.post(f"{URL}{first.job_id}/cancel/")
    client.post(f"{URL}{theirs.job_id}/cancel/")
    assert statuses() == ["cancelled", "checking", "checking"]
    client.post(f"{URL}cancel/")
    assert statuses() == ["cancelled", "cancelled", "checking"]
    client.post(f"{URL}{first.job_id}/retry/")
    assert statuses() == ["checking", "cancelled", "checking"]
    client.post(f"{URL}retry/")
    assert statuses() == ["checking"] * 3


def test_metrics_need_their_token(client, settings, add_claim):
    assert client.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 401
    settings.METRICS_TOKEN = "scraper"
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401
    add_claim()
    text = client.get("/metrics", headers={"Authorization": "Bearer scraper"}).text
    samples = {
        (s.name, *s.labels.values()): s.value for family in text_string_to_metric_families(text) for s in family.samples
    }
    assert (samples["factcheck_jobs", "gpu", "waiting"], samples["factcheck_workers", "gpu"]) == (1, 0)
    assert samples["factcheck_request_seconds_count", "GET", "metrics", "401"] >= 2


def test_the_log_names_routes_and_holds_no_search_or_secret_link(desk, caplog):
    with caplog.at_level(logging.INFO, "factcheck"):
        desk.get("/p/newsroom/claims/?q=Nightingale")
        desk.get("/join/Nightingale/")
    assert "GET queue 200" in caplog.text
    assert "GET join 404" in caplog.text
    assert "Nightingale" not in caplog.text
