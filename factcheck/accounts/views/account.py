"""One's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from factcheck.accounts import audit, tokens
from factcheck.accounts.access import signed_in
from factcheck.accounts.forms import TokenForm
from factcheck.accounts.models import User


def _page(request: HttpRequest, user: User, status: int = 200, **context: Any) -> HttpResponse:
    password_form = PasswordChangeForm(user)
    del password_form.fields["old_password"].widget.attrs["autofocus"]  # or it would swallow the page's keys
    blank = {"password_form": password_form, "token_form": TokenForm(), "tokens": tokens.live(user)}
    return render(request, "accounts/account.html", blank | context, status=status)


@signed_in
@require_safe
def account(request: HttpRequest, user: User) -> HttpResponse:
    return _page(request, user)


@signed_in
@require_POST
def change_password(request: HttpRequest, user: User) -> HttpResponse:
    form = PasswordChangeForm(user, request.POST)
    if not form.is_valid():
        return _page(request, user, 422, password_form=form)
    update_session_auth_hash(request, form.save())
    audit.record("changed their password", by=user, project=None)
    messages.success(request, "Your password is changed, and your other browsers are signed out.")
    return redirect("account")


@signed_in
@require_POST
def new_token(request: HttpRequest, user: User) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return _page(request, user, 422, token_form=form)
    return _page(request, user, secret=tokens.issue(user, form.cleaned_data["name"], by=user))


@signed_in
@require_POST
def revoke_token(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    tokens.revoke(get_object_or_404(tokens.live(user), pk=token_id), by=user)
    return redirect("account")
