from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.accounts.paging import Place
from factcheck.api.serializers import jobs as shapes
from factcheck.api.views.projects import AdminEndpoint
from factcheck.jobs import control, presence, statistics


class Operations(AdminEndpoint):
    @extend_schema(responses=shapes.Operations)
    def get(self, request: Request, project: str) -> Response:
        """Workers, queue depth and throughput."""
        queues = statistics.by_queue(self.seat.project.jobs.all())
        return Response(shapes.Operations({"workers": presence.alive(), "queues": queues}).data)


class Jobs(AdminEndpoint):
    @extend_schema(parameters=[shapes.JobFilters], responses=shapes.Job(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List jobs."""
        filters = self.given(shapes.JobFilters, request.query_params.dict())
        jobs = self.seat.project.jobs.filter(**filters).annotate(place=Place())
        return self.listing(jobs.select_related("claim"), shapes.Job)


class RetryJobs(AdminEndpoint):
    @extend_schema(request=shapes.ChosenJob, responses=shapes.Count)
    def post(self, request: Request, project: str) -> Response:
        """Queue failed or cancelled jobs again."""
        return Response({"count": control.retry(self.seat, self.given(shapes.ChosenJob)["job"])})


class CancelJobs(AdminEndpoint):
    @extend_schema(request=shapes.ChosenJob, responses=shapes.Count)
    def post(self, request: Request, project: str) -> Response:
        """Cancel waiting or running jobs."""
        return Response({"count": control.cancel(self.seat, self.given(shapes.ChosenJob)["job"])})
