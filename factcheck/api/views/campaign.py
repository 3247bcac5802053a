from dataclasses import asdict

from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.campaign import importing, sending
from annotation.campaign.dashboard import dashboard
from annotation.labelling import waves
from factcheck.api.serializers import campaign as shapes
from factcheck.api.serializers.claims import NewUpload
from factcheck.api.views.projects import AdminEndpoint


class Dashboard(AdminEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str) -> Response:
        """The dashboard's counts, charts and tables."""
        made = dashboard(self.seat.project)
        tables = [table._asdict() for table in [*made.agreement, made.people]]
        return Response({"states": made.states, "charts": list(map(asdict, made.charts)), "tables": tables})


class Waves(AdminEndpoint):
    @extend_schema(responses=shapes.Wave(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the waves."""
        return self.listing(self.seat.project.waves.all(), shapes.Wave)

    @extend_schema(request=shapes.Wave, responses={201: shapes.Wave})
    def post(self, request: Request, project: str) -> Response:
        """Start the next wave."""
        return Response(shapes.Wave(waves.start(self.seat, **self.given(shapes.Wave))).data, 201)


class OneWave(AdminEndpoint):
    @extend_schema(request=shapes.Schedule, responses={204: None})
    def put(self, request: Request, project: str, wave: int) -> Response:
        """Change a wave's name and deadline."""
        found = get_object_or_404(self.seat.project.waves.all(), number=wave)
        waves.reschedule(self.seat, found, **self.given(shapes.Schedule))
        return Response(status=204)


class SendClaims(AdminEndpoint):
    @extend_schema(request=shapes.Sending, responses=dict)
    def post(self, request: Request, project: str) -> Response:
        """Send one of the desk's claims, an import's, or the reviewed ones to labelling. Gives counts by fate."""
        return Response(sending.send_claims(self.seat, **self.given(shapes.Sending)))


class LabelFiles(AdminEndpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.LabelFile(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the imported files of labels."""
        return self.listing(self.seat.project.label_files.all(), shapes.LabelFile)

    @extend_schema(request=NewUpload, responses={201: shapes.LabelFile})
    def post(self, request: Request, project: str) -> Response:
        """Import labels, or a dataset."""
        return Response(shapes.LabelFile(importing.import_upload(self.given(NewUpload)["file"], self.seat)).data, 201)


class SendLabelFile(AdminEndpoint):
    @extend_schema(request=shapes.FileSending, responses=dict)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Send a file's claims to labelling, or use them as gold. Gives counts by fate."""
        file = get_object_or_404(self.seat.project.label_files.all(), pk=number)
        return Response(sending.send_file(self.seat, file, **self.given(shapes.FileSending)))


class PurgeLabelFile(AdminEndpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Erase a file's claims and labels, and the snapshots taken since, for good."""
        importing.purge(get_object_or_404(self.seat.project.label_files.all(), pk=number), self.seat)
        return Response(status=204)
