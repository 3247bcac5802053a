from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from factcheck.accounts import audit
from factcheck.accounts.access import Seat, member, signed_in, site_admin
from factcheck.accounts.forms import ProjectForm
from factcheck.accounts.models import Role, User
from factcheck.accounts.paging import page_of
from factcheck.accounts.projects import create_project, projects_of


@signed_in
@require_safe
def home(request: HttpRequest, user: User) -> HttpResponse:
    mine = projects_of(user)[:2]
    return redirect("project", mine[0].slug) if len(mine) == 1 else redirect("projects")


@signed_in
@require_safe
def projects(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/projects.html", {"projects": projects_of(user), "form": ProjectForm()})


@site_admin
@require_POST
def new_project(request: HttpRequest, user: User) -> HttpResponse:
    form = ProjectForm(request.POST)
    if not form.is_valid():
        return render(request, "accounts/projects.html", {"projects": projects_of(user), "form": form}, status=422)
    return redirect("project", create_project(**form.cleaned_data, by=user).slug)


@member()
@require_safe
def project(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect("queue" if seat.is_reviewer else "labelling", seat.project.slug)


@member(Role.ADMIN)
@require_safe
def audit_trail(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "accounts/audit.html", {"page": page_of(audit.trail(seat.project), request)})
