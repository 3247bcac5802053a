from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from correction import purge
from factcheck.accounts.models import Role
from factcheck.api.serializers import articles as shapes
from factcheck.api.serializers.claims import NewUpload
from factcheck.api.views.base import Endpoint
from factcheck.api.views.claims import ClaimEndpoint
from factcheck.jobs.models import Priority
from factcheck.matching import factchecks, precedents


def present(found: precedents.Found) -> dict[str, Any]:
    precedent, reviewed = found.precedent, found.precedent.claim
    return {
        "claim": precedent.text,
        "difference": found.difference or None,
        "number": precedent.claim_id,
        "verdict": reviewed and reviewed.verdict,
        "correction": (reviewed and reviewed.correction) or None,
        **{name: getattr(precedent, name) or None for name in factchecks.DETAILS},
    }


class CheckedBefore(ClaimEndpoint):
    @extend_schema(responses=shapes.CheckedBefore)
    def get(self, request: Request, project: str, number: int) -> Response:
        """Reviewed claims and fact-checks that say the same. Poll this until `status` is no longer `searching`."""
        found = precedents.checked_before(self.claim(number), Priority.PROGRAM)
        return Response({"status": found.status, "results": list(map(present, found.matches))})


class FactChecks(Endpoint):
    access = Role.REVIEWER
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.FactCheckReport(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List imported files of fact-checks."""
        return self.listing(self.seat.project.factcheck_files.all(), shapes.FactCheckReport)

    @extend_schema(request=NewUpload, responses={201: shapes.FactCheckReport})
    def post(self, request: Request, project: str) -> Response:
        """Import published fact-checks: ClaimReview JSON-LD, or a table."""
        file = factchecks.import_upload(self.given(NewUpload)["file"], self.seat)
        return Response(shapes.FactCheckReport(file).data, 201)


class PurgeFactChecks(Endpoint):
    access = Role.ADMIN

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Erase the fact-checks that a file added."""
        purge.purge_factchecks(get_object_or_404(self.seat.project.factcheck_files.all(), pk=number), self.seat)
        return Response(status=204)
