from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.datasets import snapshots
from annotation.datasets.exports import Export
from annotation.datasets.options import Options
from annotation.views.exports import dataset_file, find_snapshot, snapshot_file
from factcheck.api.serializers import campaign as shapes
from factcheck.api.views.base import FileEndpoint
from factcheck.api.views.projects import AdminEndpoint

FILES = {(200, "application/jsonl"): bytes, (200, "application/zip"): bytes}


class Dataset(AdminEndpoint, FileEndpoint):
    @extend_schema(parameters=[shapes.DatasetOptions], responses=FILES)
    def get(self, request: Request, project: str) -> StreamingHttpResponse:
        """Stream an export, as it stood at one moment."""
        return dataset_file(self.seat, Options(**self.given(shapes.DatasetOptions, request.query_params)))


class DatasetPreview(AdminEndpoint):
    @extend_schema(parameters=[shapes.DatasetOptions], responses=shapes.DatasetPreview)
    def get(self, request: Request, project: str) -> Response:
        """An export's first rows, with what it holds and leaves out."""
        options = Options(**self.given(shapes.DatasetOptions, request.query_params))
        return Response(Export(self.seat.project, options, by=self.user).preview()._asdict())


class Snapshots(AdminEndpoint):
    @extend_schema(responses=shapes.Snapshot(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List snapshots, with their cards."""
        return self.listing(self.seat.project.snapshots.all(), shapes.Snapshot)

    @extend_schema(request=shapes.NewSnapshot, responses={200: shapes.Snapshot, 201: shapes.Snapshot})
    def post(self, request: Request, project: str) -> Response:
        """Keep an export under a name. One that exists is never replaced."""
        given = self.given(shapes.NewSnapshot)
        kept, is_new = snapshots.take(self.seat.project, given.pop("name"), Options(**given), by=self.user)
        return Response(shapes.Snapshot(kept).data, 201 if is_new else 200)


class OneSnapshot(AdminEndpoint, FileEndpoint):
    @extend_schema(responses=FILES)
    def get(self, request: Request, project: str, snapshot_id: int) -> StreamingHttpResponse:
        """Download it."""
        return snapshot_file(self.seat, snapshot_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, snapshot_id: int) -> Response:
        """Remove it."""
        snapshots.remove(find_snapshot(self.seat, snapshot_id), by=self.user)
        return Response(status=204)
