from dataclasses import asdict

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import evaluation
from annotation.questions import analysis
from annotation.training import attempts
from annotation.views.questions import questions_file
from annotation.views.training import find_version, snapshot_file, start
from correction import versions
from correction.models import Trainable
from factcheck.api.serializers import training as shapes
from factcheck.api.views.base import FileEndpoint
from factcheck.api.views.projects import AdminEndpoint

MODEL = OpenApiParameter("model", location=OpenApiParameter.PATH, enum=Trainable.values)


@extend_schema(parameters=[MODEL])
class Versions(AdminEndpoint):
    @extend_schema(responses=shapes.Version(many=True))
    def get(self, request: Request, project: str, model: str) -> Response:
        """List a model's versions, with their scores."""
        return self.listing(versions.of(self.seat.project.pk, model), shapes.Version)


@extend_schema(parameters=[MODEL])
class LiveVersion(AdminEndpoint):
    @extend_schema(request=shapes.ChosenVersion, responses={204: None})
    def put(self, request: Request, project: str, model: str) -> Response:
        """Roll a model back, or forward."""
        number = self.given(shapes.ChosenVersion)["number"]
        chosen = None if number is None else find_version(self.seat, model, number)
        attempts.make_live(self.seat.project, model, chosen, by=self.user)
        return Response(status=204)


@extend_schema(parameters=[MODEL])
class VersionSnapshot(FileEndpoint, AdminEndpoint):
    @extend_schema(responses={(200, "application/gzip"): bytes})
    def get(self, request: Request, project: str, model: str, version: int) -> HttpResponse:
        """The rows that a version was trained and judged on."""
        return snapshot_file(self.seat, model, version)


@extend_schema(parameters=[MODEL])
class Retrainings(AdminEndpoint):
    parser_classes = [MultiPartParser, JSONParser]

    @extend_schema(responses=shapes.Retraining(many=True))
    def get(self, request: Request, project: str, model: str) -> Response:
        """List the attempts at retraining, and how they ended."""
        made = self.seat.project.retrainings.filter(model=model).select_related("job__claim", "version")
        return self.listing(made.defer("given", "version__weights", "version__snapshot"), shapes.Retraining)

    @extend_schema(request=shapes.LabelledFile, responses={201: shapes.Retraining})
    def post(self, request: Request, project: str, model: str) -> Response:
        """Start retraining a model."""
        return Response(shapes.Retraining(start(self.seat, model, **self.given(shapes.LabelledFile))).data, 201)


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

    @extend_schema(request=shapes.LabelledFile, responses={201: shapes.Evaluation})
    def post(self, request: Request, project: str) -> Response:
        """Start measuring every method of correcting."""
        return Response(shapes.Evaluation(evaluation.request(self.seat, **self.given(shapes.LabelledFile))).data, 201)


class Acceptance(AdminEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str) -> Response:
        """What reviewers did with the proposed corrections, by model version."""
        return Response({"versions": evaluation.acceptance(self.seat.project)})
