from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from correction import purge, reviews
from correction.exports import claim_rows
from correction.history import history
from factcheck.accounts import projects
from factcheck.accounts.database import snapshot
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role, User
from factcheck.api.serializers import claims as shapes
from factcheck.api.serializers.accounts import Person
from factcheck.api.views.base import Endpoint
from factcheck.claims import changes, intake, queue
from factcheck.claims.models import Claim
from factcheck.formats.claims import ClaimRow, parse_claim
from factcheck.formats.problems import BadRow
from factcheck.jobs.models import Priority


def present(claims: Sequence[Claim]) -> list[dict[str, Any]]:
    """The export's rows, with what a client needs to act on them."""
    return [
        {
            "number": claim.pk,
            "status": claim.status,
            "version": claim.version,
            "error": claim.job.error or None,
            "owner": claim.owner_id,
            "deadline": claim.deadline,
            "evidence_origin": claim.origin,
            **row,
        }
        for claim, row in zip(claims, claim_rows(claims), strict=True)
    ]


def as_claim(data: object) -> ClaimRow:
    if not isinstance(data, dict):
        raise BadRow("a claim must be a JSON object")
    return parse_claim(data)


class ClaimEndpoint(Endpoint):
    access = Role.REVIEWER

    def claim(self, number: int) -> Claim:
        return get_object_or_404(self.seat.project.claims.select_related("job"), pk=number)

    def showing(self, number: int, status: int = 200) -> Response:
        with snapshot():
            return Response(present([self.claim(number)])[0], status)


class Claims(ClaimEndpoint):
    @extend_schema(parameters=[shapes.Filters], responses=shapes.Claim(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List claims, oldest first."""
        filters = queue.Filters(**self.given(shapes.Filters, request.query_params.dict()))
        claims = queue.matching(self.seat, filters).prefetch_related("job")
        with snapshot():
            return self.page(claims, present)

    @extend_schema(request=shapes.NewClaim, responses={201: shapes.Claim, 200: shapes.Claim})
    def post(self, request: Request, project: str) -> Response:
        """Submit a claim, ahead of bulk work. Sending it again answers 200 with the same claim."""
        row = as_claim(request.data)
        claim, is_new = intake.submit(row, project=self.seat.project, by=self.user, priority=Priority.PROGRAM)
        return self.showing(claim.pk, 201 if is_new else 200)


class ClaimBatch(ClaimEndpoint):
    @extend_schema(request=shapes.NewClaims, responses=shapes.Arrivals)
    def post(self, request: Request, project: str) -> Response:
        """Submit up to 1,000 claims as bulk work. The good ones go through, and repeats are skipped."""
        results, rows = {}, {}
        for index, record in enumerate(self.given(shapes.NewClaims)["claims"]):
            try:
                rows[index] = as_claim(record)
            except BadRow as error:
                results[index] = {"outcome": intake.Fate.REFUSED, "number": None, "reason": str(error)}
        arrivals = intake.submit_many(list(rows.values()), project=self.seat.project, by=self.user)
        for index, arrival in zip(rows, arrivals, strict=True):
            refused = arrival.fate is intake.Fate.REFUSED
            outcome: dict[str, Any] = (
                {"number": None, "reason": arrival.objection} if refused else {"number": arrival.number, "reason": None}
            )
            results[index] = {"outcome": arrival.fate, **outcome}
        return Response({"results": [results[index] for index in sorted(results)]})


class OneClaim(ClaimEndpoint):
    @extend_schema(responses=shapes.Claim)
    def get(self, request: Request, project: str, number: int) -> Response:
        """Read a claim. Poll this until `status` is no longer `checking`."""
        return self.showing(number)

    @extend_schema(request=shapes.Revision, responses=shapes.Claim)
    def put(self, request: Request, project: str, number: int) -> Response:
        """Revise the claim or its evidence, and check it again."""
        changes.revise(self.claim(number), as_claim(request.data), by=self.user, **self.given(shapes.Version))
        return self.showing(number)


class Review(ClaimEndpoint):
    @extend_schema(request=shapes.Choice, responses=shapes.Claim)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Decide. Sending the same decision again changes nothing."""
        reviews.decide(self.claim(number), reviews.Choice(**self.given(shapes.Choice)), self.seat)
        return self.showing(number)


class Undo(ClaimEndpoint):
    @extend_schema(request=shapes.Undo, responses=shapes.Claim)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Withdraw the decision."""
        reviews.undo(self.claim(number), seat=self.seat, **self.given(shapes.Undo))
        return self.showing(number)


class Recheck(ClaimEndpoint):
    @extend_schema(request=shapes.Version, responses=shapes.Claim)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Run the models again."""
        changes.recheck(self.claim(number), by=self.user, **self.given(shapes.Version))
        return self.showing(number)


class Assignment(ClaimEndpoint):
    @extend_schema(request=shapes.Assignment, responses=shapes.Claim)
    def put(self, request: Request, project: str, number: int) -> Response:
        """Set or clear the owner and the deadline."""
        claim, given = self.claim(number), self.given(shapes.Assignment)
        owner = User.objects.filter(pk=given["owner"]).first()
        if owner is None and given["owner"] is not None:
            raise Refusal(changes.NOT_A_REVIEWER)
        changes.assign(claim, version=given["version"], owner=owner, deadline=given["deadline"], by=self.user)
        return self.showing(number)


class Comments(ClaimEndpoint):
    @extend_schema(request=shapes.Comment, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Add a comment to the history."""
        changes.comment(self.claim(number), by=self.user, **self.given(shapes.Comment))
        return Response(status=204)


class History(ClaimEndpoint):
    @extend_schema(responses=shapes.History)
    def get(self, request: Request, project: str, number: int) -> Response:
        """Checks, decisions, comments and changes, oldest first."""
        return Response(shapes.History({"results": history(self.claim(number))}).data)


class PurgeClaim(ClaimEndpoint):
    access = Role.ADMIN

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Erase the claim and all that came of it, for good."""
        purge.purge_claim(self.claim(number), self.seat)
        return Response(status=204)


class Reviewers(ClaimEndpoint):
    @extend_schema(responses=Person(many=True))
    def get(self, request: Request, project: str) -> Response:
        """The people who can own a claim."""
        return self.listing(projects.reviewers(self.seat.project), Person)
