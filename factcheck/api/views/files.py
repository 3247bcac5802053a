from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from correction import purge
from correction.views.export import corrections_file
from factcheck.accounts.models import Role
from factcheck.api.serializers import claims as shapes
from factcheck.api.views.base import Endpoint, FileEndpoint
from factcheck.claims import intake


class Uploads(Endpoint):
    access = Role.REVIEWER
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.UploadReport(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List imports."""
        return self.listing(self.seat.project.uploads.all(), shapes.UploadReport)

    @extend_schema(request=shapes.NewUpload, responses={201: shapes.UploadReport})
    def post(self, request: Request, project: str) -> Response:
        """Import a claim file. Follow its claims with the `upload` filter."""
        upload = intake.import_upload(self.given(shapes.NewUpload)["file"], self.seat)
        return Response(shapes.UploadReport(upload).data, 201)


class PurgeUpload(Endpoint):
    access = Role.ADMIN

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Erase an import and the claims that it added, for good."""
        purge.purge_upload(get_object_or_404(self.seat.project.uploads.all(), pk=number), self.seat)
        return Response(status=204)


class Corrections(FileEndpoint):
    access = Role.REVIEWER

    @extend_schema(parameters=[shapes.ExportOptions], responses={(200, "application/jsonl"): bytes})
    def get(self, request: Request, project: str) -> StreamingHttpResponse:
        """Stream every claim with its proposal, decision and final text, as they stood at one moment."""
        options = self.given(shapes.ExportOptions, request.query_params.dict())
        return corrections_file(self.seat, only_reviewed=options["reviewed"])
