from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.accounts.database import snapshot
from factcheck.api.serializers import publishing as shapes
from factcheck.api.serializers.claims import History
from factcheck.api.views.base import FileEndpoint
from factcheck.api.views.claims import ClaimEndpoint
from factcheck.api.views.projects import AdminEndpoint
from publishing import drafts, editions, outlets, releases, suggestions
from publishing.claim_review import claim_review
from publishing.history import history
from publishing.models import Publication
from publishing.standing import standing_of
from publishing.views.desk import claim_review_file


class PublicationEndpoint(ClaimEndpoint):
    @snapshot()
    def publication(self, number: int) -> Response:
        draft = drafts.latest(claim := self.claim(number))
        shown = {**drafts.starting_point(claim, draft), "ratings": drafts.ratings_for(self.seat.project, draft)}
        if draft is None:
            shown |= {"version": 0, "state": Publication.State.DRAFT, "unfinished": ["Save a draft."]}
        else:
            standing = standing_of(draft, editions.publisher_of(self.seat.project, self.request))
            shown |= {
                "version": draft.version,
                "state": draft.publication.state,
                "has_unpublished_draft": draft.publication.has_unpublished_draft,
                "follows_review": draft.follows_review,
                "unfinished": standing.unfinished,
                "approved_by": [user.username for user in standing.approvers],
                "awaits_approval": standing.awaits_approval,
                "preview": claim_review(standing.preview),
                "public_url": standing.preview.url if draft.publication.released_version else None,
                "notice": standing.notice or None,
            }
        return Response(shapes.Publication(shown).data)


class OnePublication(PublicationEndpoint):
    @extend_schema(responses=shapes.Publication)
    def get(self, request: Request, project: str, number: int) -> Response:
        """The claim's fact-check: the latest draft or, before the first, something to start from."""
        return self.publication(number)

    @extend_schema(request=shapes.Draft, responses=shapes.Publication)
    def put(self, request: Request, project: str, number: int) -> Response:
        """Save a draft, whole. It makes nothing public."""
        claim, given = self.claim(number), self.given(shapes.Draft)
        drafts.save(claim, given, version=given["version"], seat=self.seat)
        return self.publication(number)


class ApprovePublication(PublicationEndpoint):
    @extend_schema(request=shapes.DraftVersion, responses=shapes.Publication)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Approve exactly this draft."""
        releases.approve(self.claim(number), seat=self.seat, **self.given(shapes.DraftVersion))
        return self.publication(number)


class Publish(PublicationEndpoint):
    @extend_schema(request=shapes.DraftVersion, responses=shapes.Publication)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Make exactly this draft public. After the first, each is a dated correction."""
        releases.publish(self.claim(number), seat=self.seat, **self.given(shapes.DraftVersion))
        return self.publication(number)


class WithdrawPublication(PublicationEndpoint):
    @extend_schema(request=shapes.PublicationWithdrawal, responses=shapes.Publication)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Take the text down. Its page then says that it was withdrawn."""
        releases.withdraw(self.claim(number), seat=self.seat, **self.given(shapes.PublicationWithdrawal))
        return self.publication(number)


class PublicationHistory(ClaimEndpoint):
    @extend_schema(responses=History)
    def get(self, request: Request, project: str, number: int) -> Response:
        """Drafts, approvals, releases and withdrawals, oldest first."""
        return Response(History({"results": history(self.claim(number))}).data)


class Suggestion(ClaimEndpoint):
    @extend_schema(responses=shapes.Suggestion)
    def get(self, request: Request, project: str, number: int) -> Response:
        """The machine's latest explanation. Poll this while `status` is `queued` or `running`."""
        return self.suggestion(number)

    @extend_schema(request=shapes.NewSuggestion, responses={201: shapes.Suggestion})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Ask for an explanation. No draft is changed."""
        suggestions.request(self.claim(number), seat=self.seat, **self.given(shapes.NewSuggestion))
        return self.suggestion(number, 201)

    def suggestion(self, number: int, status: int = 200) -> Response:
        if (latest := suggestions.latest(self.claim(number))) is None:
            return Response(shapes.Suggestion({"status": "none"}).data)
        reading = suggestions.reading(latest)
        shown = {"status": latest.job.state, "basis": latest.basis, "error": latest.job.error or None}
        return Response(shapes.Suggestion({**shown, **reading._asdict(), "text": reading.text}).data, status)


class Publications(ClaimEndpoint):
    @extend_schema(responses=shapes.ListedPublication(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List fact-checks, public or not, in the order in which they were last saved."""
        return self.listing(drafts.latest_drafts(self.seat.project), shapes.ListedPublication)


class ClaimReviews(ClaimEndpoint, FileEndpoint):
    @extend_schema(responses={(200, "application/jsonl"): bytes})
    def get(self, request: Request, project: str) -> StreamingHttpResponse:
        """Stream the ClaimReview of every public page."""
        return claim_review_file(request, self.seat)


class PublishingRules(AdminEndpoint):
    @extend_schema(responses=shapes.Outlet)
    def get(self, request: Request, project: str) -> Response:
        """The publisher's name, the ratings, and whether a second person must approve."""
        return Response(shapes.Outlet(outlets.outlet_of(self.seat.project)).data)

    @extend_schema(request=shapes.Outlet, responses=shapes.Outlet)
    def put(self, request: Request, project: str) -> Response:
        """Change them. Saved drafts keep their ratings."""
        return Response(shapes.Outlet(outlets.change(self.seat, **self.given(shapes.Outlet))).data)
