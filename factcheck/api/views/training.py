from dataclasses import asdict

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import evaluation
from annotation.questions import analysis, retraining
from annotation.views.classifier import find_version, questions_file, snapshot_file
from correction import versions
from factcheck.api.serializers import training as shapes
from factcheck.api.views.base import FileEndpoint
from factcheck.api.views.projects import AdminEndpoint


class Versions(AdminEndpoint):
    @extend_schema(responses=shapes.Version(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the question classifier's versions, with their scores."""
        return self.listing(versions.of(self.seat.project.pk, versions.QUESTIONS), shapes.Version)


class LiveVersion(AdminEndpoint):
    @extend_schema(request=shapes.ChosenVersion, responses={204: None})
    def put(self, request: Request, project: str) -> Response:
        """Roll the question classifier back, or forward."""
        number = self.given(shapes.ChosenVersion)["number"]
        retraining.make_live(
            self.seat.project, None if number is None else find_version(self.seat, number), by=self.user
        )
        return Response(status=204)


class VersionSnapshot(FileEndpoint, AdminEndpoint):
    @extend_schema(responses={(200, "application/gzip"): bytes})
    def get(self, request: Request, project: str, version: int) -> HttpResponse:
        """The rows that a version was trained and judged on."""
        return snapshot_file(self.seat, version)


class Retrainings(AdminEndpoint):
    @extend_schema(responses=shapes.Retraining(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the attempts at retraining, and how they ended."""
        attempts = self.seat.project.retrainings.select_related("job__claim", "version")
        return self.listing(attempts.defer("version__weights", "version__snapshot"), shapes.Retraining)

    @extend_schema(request=None, responses={201: shapes.Retraining})
    def post(self, request: Request, project: str) -> Response:
        """Start retraining the question classifier."""
        return Response(shapes.Retraining(retraining.request(self.seat.project, by=self.user)).data, 201)


class Analysis(AdminEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str) -> Response:
        """The figures behind the analysis page's charts."""
        sections = analysis.charts(analysis.by_outcome(self.seat.project))
        return Response({title: list(map(asdict, charts)) for title, charts in sections.items()})


class Questions(FileEndpoint, AdminEndpoint):
    @extend_schema(responses={(200, "application/jsonl"): bytes})
    def get(self, request: Request, project: str) -> StreamingHttpResponse:
        """Stream every question with its features and labels."""
        return questions_file(self.seat)


class Evaluations(AdminEndpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.Evaluation(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List evaluations. A report is null until its job is done."""
        return self.listing(self.seat.project.evaluations.defer("rows").select_related("job__claim"), shapes.Evaluation)

    @extend_schema(request=shapes.NewEvaluation, responses={201: shapes.Evaluation})
    def post(self, request: Request, project: str) -> Response:
        """Start measuring every method of correcting."""
        return Response(shapes.Evaluation(evaluation.request(self.seat, **self.given(shapes.NewEvaluation))).data, 201)


class Acceptance(AdminEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str) -> Response:
        """What reviewers did with the proposed corrections, by model version."""
        return Response({"versions": evaluation.acceptance(self.seat.project)})
