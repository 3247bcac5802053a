"""A token cannot make tokens or change its owner's password, so revoking one that leaked is enough."""

from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.accounts import audit, projects, tokens, users
from factcheck.accounts.models import User
from factcheck.api.serializers import accounts as shapes
from factcheck.api.views.base import Endpoint


class Me(Endpoint):
    access = "signed in"

    @extend_schema(responses=shapes.Me)
    def get(self, request: Request) -> Response:
        """Who you are, and your projects."""
        return Response(shapes.Me({"user": self.user, "projects": projects.projects_of(self.user)}).data)


class Tokens(Endpoint):
    access = "signed in"

    @extend_schema(responses=shapes.Token(many=True))
    def get(self, request: Request) -> Response:
        """List your tokens."""
        return self.listing(tokens.live(self.user), shapes.Token)


class Token(Endpoint):
    access = "signed in"

    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke one of your tokens."""
        tokens.revoke(get_object_or_404(tokens.live(self.user), pk=token_id), by=self.user)
        return Response(status=204)


class SiteEndpoint(Endpoint):
    access = "site admin"


class Accounts(SiteEndpoint):
    @extend_schema(responses=shapes.Account(many=True))
    def get(self, request: Request) -> Response:
        """List every account."""
        return self.listing(User.objects.all(), shapes.Account)


class Account(SiteEndpoint):
    @extend_schema(request=shapes.Standing, responses=shapes.Account)
    def put(self, request: Request, user_id: int) -> Response:
        """Deactivate or restore an account, or make it a site admin."""
        user, given = get_object_or_404(User, pk=user_id), self.given(shapes.Standing)
        users.set_standing(user, is_active=given["is_active"], is_site_admin=given["is_superuser"], by=self.user)
        return Response(shapes.Account(user).data)


class PasswordReset(SiteEndpoint):
    @extend_schema(request=None, responses=shapes.Link)
    def post(self, request: Request, user_id: int) -> Response:
        """Sign someone out everywhere, and make a link that sets their password."""
        path = users.reset_password(get_object_or_404(User, pk=user_id), by=self.user)
        return Response({"link": request.build_absolute_uri(path)})


class SiteAuditTrail(SiteEndpoint):
    @extend_schema(responses=shapes.AuditEvent(many=True))
    def get(self, request: Request) -> Response:
        """Changes to accounts, and the trails of purged projects."""
        return self.listing(audit.trail(None), shapes.AuditEvent)
