from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from correction import purge, versions
from factcheck.accounts import audit, invitations, projects
from factcheck.accounts.models import Role
from factcheck.accounts.views.people import link_to
from factcheck.api.serializers import accounts as shapes
from factcheck.api.views.base import Endpoint


class Projects(Endpoint):
    access = "site admin"

    @extend_schema(request=shapes.Project, responses={201: shapes.Project})
    def post(self, request: Request) -> Response:
        """Create a project, with you as its admin."""
        return Response(shapes.Project(projects.create_project(by=self.user, **self.given(shapes.Project))).data, 201)


class AdminEndpoint(Endpoint):
    access = Role.ADMIN


class PurgeProject(AdminEndpoint):
    @extend_schema(request=shapes.Confirmation, responses={204: None})
    def post(self, request: Request, project: str) -> Response:
        """Erase the project, for good."""
        purge.purge_project(self.seat, **self.given(shapes.Confirmation))
        return Response(status=204)


class Language(AdminEndpoint):
    @extend_schema(request=shapes.Language, responses={204: None})
    def put(self, request: Request, project: str) -> Response:
        """Set the language of the project's claims."""
        versions.set_language(self.seat.project, by=self.user, **self.given(shapes.Language))
        return Response(status=204)


class Members(AdminEndpoint):
    @extend_schema(responses=shapes.Member(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List members with their roles."""
        roles = projects.members(self.seat.project)
        return self.page(
            projects.member_users(self.seat.project),
            lambda users: [{**shapes.Person(user).data, "roles": roles.get(user, [])} for user in users],
        )


class Member(AdminEndpoint):
    @extend_schema(request=shapes.Roles, responses={204: None})
    def put(self, request: Request, project: str, user_id: int) -> Response:
        """Set a member's roles. With none, they leave the project."""
        user = get_object_or_404(projects.member_users(self.seat.project), pk=user_id)
        projects.set_roles(project=self.seat.project, user=user, by=self.user, **self.given(shapes.Roles))
        return Response(status=204)


class Invitations(AdminEndpoint):
    @extend_schema(responses=shapes.Invitation(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List open invitations."""
        return self.listing(invitations.open_invitations().filter(project=self.seat.project), shapes.Invitation)

    @extend_schema(request=shapes.Invitation, responses={201: shapes.Link})
    def post(self, request: Request, project: str) -> Response:
        """Make an invitation link."""
        secret = invitations.invite(project=self.seat.project, by=self.user, **self.given(shapes.Invitation))
        return Response({"link": link_to(request, secret)}, 201)


class Invitation(AdminEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, invitation_id: int) -> Response:
        """Revoke an invitation."""
        invitations.revoke(
            invitation=get_object_or_404(self.seat.project.invitations.all(), pk=invitation_id), by=self.user
        )
        return Response(status=204)


class AuditTrail(AdminEndpoint):
    @extend_schema(responses=shapes.AuditEvent(many=True))
    def get(self, request: Request, project: str) -> Response:
        """Who did what, oldest first."""
        return self.listing(audit.trail(self.seat.project), shapes.AuditEvent)
