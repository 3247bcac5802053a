"""Who may call a view. Every view states one rule; `DenyByDefault` refuses any that does not."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from factcheck.accounts.models import Membership, Project, Role, User

View = Callable[..., HttpResponseBase]
AnyView = TypeVar("AnyView", bound=View)


@dataclass(frozen=True)
class Seat:
    """A person's place in a project."""

    user: User
    project: Project
    roles: frozenset[str]

    def holds(self, role: Role) -> bool:
        return role in self.roles or self.is_admin or (role == Role.ANNOTATOR and self.is_practising)

    @property
    def is_practising(self) -> bool:
        return Role.PRACTICE in self.roles

    @property
    def is_admin(self) -> bool:
        return Role.ADMIN in self.roles

    @property
    def is_reviewer(self) -> bool:
        return self.holds(Role.REVIEWER)


def take_seat(user: User, slug: str, role: Role | None) -> Seat:
    """To an outsider the project does not exist."""
    held = list(Membership.objects.filter(user=user, project__slug=slug).select_related("project"))
    if not held:
        raise Http404("No such project.")
    seat = Seat(user, held[0].project, frozenset(membership.role for membership in held))
    if role and not seat.holds(role):
        raise PermissionDenied(f"This needs the {role} role in the project.")
    return seat


def rule_of(view: object) -> str | None:
    """An API view states its rule on its class."""
    return getattr(getattr(view, "cls", view), "access", None)


def public(view: AnyView) -> AnyView:
    return _stating("public", view)


def signed_in(view: View) -> View:
    """The view gets the user after the request."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_authenticated:
            return view(request, request.user, **arguments)
        # A redirect would swap the sign-in page over whatever was being typed.
        return HttpResponse(status=401) if is_htmx(request) else redirect_to_login(request.get_full_path())

    return _stating("signed in", guarded)


def site_admin(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, user: User, **arguments: Any) -> HttpResponseBase:
        if not user.is_superuser:
            raise PermissionDenied("This is for site admins.")
        return view(request, user, **arguments)

    return _stating("site admin", signed_in(guarded))


def member(role: Role | None = None) -> Callable[[View], View]:
    """The view gets a `Seat` in the project that the URL names. Templates find it as `request.seat`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, user: User, project: str, **arguments: Any) -> HttpResponseBase:
            seat = cast(Any, request).seat = take_seat(user, project, role)
            return view(request, seat, **arguments)

        return _stating(role or "member", signed_in(guarded))

    return decorate


def is_htmx(request: HttpRequest) -> bool:
    return bool(cast(Any, request).htmx)


def _stating(rule: str, view: AnyView) -> AnyView:
    cast(Any, view).access = rule
    return view
