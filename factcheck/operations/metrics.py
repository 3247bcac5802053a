"""Prometheus metrics and the request log. Neither holds a claim, a search, a secret link or a project's name."""

import logging
import time
from collections.abc import Callable, Iterator

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from factcheck.jobs import presence, statistics
from factcheck.jobs.models import Job

METHODS = {"GET", "HEAD", "POST", "PUT", "DELETE"}
QUIET_ROUTES = {"healthz", "metrics", "progress", "wording-check"}  # polled many times a minute
logger = logging.getLogger("factcheck.requests")


class Work(Collector):
    """Read from the database at each scrape, so one web process speaks for every worker."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        jobs = GaugeMetricFamily("factcheck_jobs", "Jobs that are not done.", labels=["queue", "state"])
        rate = GaugeMetricFamily("factcheck_jobs_done_per_minute", "Over the last five minutes.", labels=["queue"])
        wait = GaugeMetricFamily("factcheck_oldest_job_seconds", "Age of the oldest waiting job.", labels=["queue"])
        workers = GaugeMetricFamily("factcheck_workers", "Workers that are alive and able to work.", labels=["queue"])
        alive = list(presence.alive().filter(trouble=""))
        for row in statistics.by_queue(Job.objects.all()):
            for state in ("waiting", "running", "failed", "cancelled"):
                jobs.add_metric([row.queue, state], getattr(row, state))
            rate.add_metric([row.queue], row.done_per_minute)
            wait.add_metric(
                [row.queue], (timezone.now() - row.waiting_since).total_seconds() if row.waiting_since else 0
            )
            workers.add_metric([row.queue], sum(row.queue in worker.queues for worker in alive))
        yield from (jobs, rate, wait, workers)
        yield GaugeMetricFamily("factcheck_sweepers", "Sweepers that are alive.", sum(not w.queues for w in alive))


registry = CollectorRegistry()
registry.register(Work())
ProcessCollector(registry=registry)
durations = Histogram("factcheck_request_seconds", "Time to answer.", ["route", "method", "status"], registry=registry)


def measure(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        seconds = time.perf_counter() - started
        route = request.resolver_match.view_name if request.resolver_match else "unknown"
        method = request.method if request.method in METHODS else "OTHER"
        durations.labels(route, method, response.status_code).observe(seconds)
        level = logging.DEBUG if route in QUIET_ROUTES and response.status_code < 400 else logging.INFO
        logger.log(
            level,
            "%s %s %d %.0f ms from %s",
            method,
            route,
            response.status_code,
            seconds * 1000,
            request.META.get("REMOTE_ADDR"),
        )
        return response

    return middleware
