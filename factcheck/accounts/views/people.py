from django.contrib import messages
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from factcheck.accounts import invitations, projects
from factcheck.accounts.access import Seat, member, public
from factcheck.accounts.errors import Refusal
from factcheck.accounts.forms import InvitationForm, JoinForm, RolesForm
from factcheck.accounts.models import Role, User


def link_to(request: HttpRequest, secret: str) -> str:
    return request.build_absolute_uri(reverse("join", args=[secret]))


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def people(request: HttpRequest, seat: Seat) -> HttpResponse:
    form, links = InvitationForm(request.POST or None), []
    if form.is_valid():
        given = form.cleaned_data
        terms = {"project": seat.project, "by": seat.user, "roles": given["roles"], "places": given["places"] or 1}
        with transaction.atomic():
            links = [(name, link_to(request, invitations.invite(invitee=name, **terms))) for name in given["invitee"]]
        form = InvitationForm()
    context = {
        "members": projects.members(seat.project).items(),
        "invitations": invitations.open_invitations().filter(project=seat.project).order_by("id"),
        "roles": Role.choices,
        "form": form,
        "links": links,
    }
    return render(request, "accounts/people.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def set_roles(request: HttpRequest, seat: Seat, user_id: int) -> HttpResponse:
    user = get_object_or_404(projects.member_users(seat.project), pk=user_id)
    form = RolesForm(request.POST)
    if not form.is_valid():
        raise Refusal("There is no such role.")
    roles = form.cleaned_data["roles"]
    projects.set_roles(project=seat.project, user=user, roles=roles, by=seat.user)
    messages.success(request, f"Saved the roles of {user}." if roles else f"{user} has left the project.")
    return redirect("home") if user == seat.user and Role.ADMIN not in roles else redirect("people", seat.project.slug)


@member(Role.ADMIN)
@require_POST
def revoke_invitation(request: HttpRequest, seat: Seat, invitation_id: int) -> HttpResponse:
    invitations.revoke(invitation=get_object_or_404(seat.project.invitations, pk=invitation_id), by=seat.user)
    return redirect("people", seat.project.slug)


@public
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, secret: str) -> HttpResponse:
    """Someone signed in joins as themselves; anyone else makes an account."""
    invitation = invitations.find(secret)
    if invitation is None:
        reason = "This invitation has been used or revoked, or it has run out. Ask the project's admin for a new one."
        return render(request, "refused.html", {"reason": reason}, status=404)
    form = None if request.user.is_authenticated else JoinForm(request.POST or None)
    if request.method == "POST" and (form is None or form.is_valid()):
        user = form.save(commit=False) if form else request.user
        assert isinstance(user, User)
        invitations.accept(invitation=invitation, user=user)
        if form:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect("project", invitation.project.slug)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})
