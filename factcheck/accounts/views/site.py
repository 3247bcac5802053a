"""Every account, for site admins."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from factcheck.accounts import audit, users
from factcheck.accounts.access import site_admin
from factcheck.accounts.models import User
from factcheck.accounts.paging import page_of


def _page(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "accounts/users.html", {"people": User.objects.order_by("username"), **context})


@site_admin
@require_safe
def all_users(request: HttpRequest, user: User) -> HttpResponse:
    return _page(request)


@site_admin
@require_POST
def set_standing(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    users.set_standing(
        person, is_active="is_active" in request.POST, is_site_admin="is_site_admin" in request.POST, by=user
    )
    messages.success(request, f"Saved the account of {person}.")
    return redirect("users")


@site_admin
@require_POST
def reset_password(request: HttpRequest, user: User, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    return _page(request, person=person, link=request.build_absolute_uri(users.reset_password(person, by=user)))


@site_admin
@require_safe
def audit_trail(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/audit.html", {"page": page_of(audit.trail(None), request)})
