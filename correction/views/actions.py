"""What the review page's forms do."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import push_url

from correction import reviews, runs
from correction.forms import AdditionForm, ChoiceForm, RemovalForm
from correction.views.page import find_claim, in_same_view, render_claim
from factcheck.accounts.access import Seat, View, is_htmx, member
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Role
from factcheck.claims import changes, queue
from factcheck.claims.forms import AssignmentForm, VersionForm, filters_in
from factcheck.claims.models import Claim
from factcheck.evidence import searches
from factcheck.nlp.cleaning import clean_passage

Form = TypeVar("Form", bound=forms.Form)


def action(act: Callable[[HttpRequest, Seat, Claim], Claim | None]) -> View:
    """Answer with the page of the claim that the action returns, or of the same claim, with the reason if refused."""

    @member(Role.REVIEWER)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
        try:
            following = act(request, seat, find_claim(seat, number))
        except Refusal as refusal:
            claim = find_claim(seat, number)
            response = render_claim(request, seat, claim, refusal=str(refusal), status=refusal.status)
            return push_url(response, in_same_view(request, claim.get_absolute_url()))
        claim = find_claim(seat, following.pk if following else number)
        url = in_same_view(request, claim.get_absolute_url())
        return push_url(render_claim(request, seat, claim), url) if is_htmx(request) else redirect(url)

    return view


def valid(form: Form) -> Form:
    if not form.is_valid():
        raise Refusal(" ".join(f"{name.capitalize()}: {errors[0]}" for name, errors in form.errors.items()))
    return form


@action
def decide(request: HttpRequest, seat: Seat, claim: Claim) -> Claim | None:
    reviews.decide(claim, valid(ChoiceForm(request.POST)).choice, seat)
    following = queue.next_after(claim, seat, filters_in(request.GET))
    if following is None:
        messages.success(request, "Saved. No other claim in this view is waiting for you.")
    return following


@action
def undo(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    reviews.undo(claim, why=request.POST.get("why", ""), seat=seat, **valid(VersionForm(request.POST)).cleaned_data)


@action
def comment(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    changes.comment(claim, request.POST.get("comment", ""), by=seat.user)


@action
def assign(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    changes.assign(claim, by=seat.user, **valid(AssignmentForm(request.POST)).cleaned_data)


@action
def recheck(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    changes.recheck(claim, by=seat.user, **valid(VersionForm(request.POST)).cleaned_data)


@action
def add_evidence(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    given = valid(AdditionForm(request.POST)).cleaned_data
    search = seat.project.searches.filter(pk=given["search"]).exclude(results=None).first()
    if search is None:
        raise Refusal("That search has expired. Search again.")
    chosen = [found.passage for place, found in enumerate(searches.findings(search)) if place in given["passages"]]
    if not chosen:
        raise Refusal("No passage was chosen, so nothing was added.")
    passages = list(dict.fromkeys([*claim.case.evidence, *chosen]))
    changes.choose_evidence(claim, passages, version=given["version"], by=seat.user)


@action
def remove_evidence(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    """The passage is named by its place on the page. Should that have changed, so has the version."""
    given, result = valid(RemovalForm(request.POST)).cleaned_data, runs.current_results([claim]).get(claim.pk)
    shown = result.evidence[given["passage"] :][:1] if result else ()
    kept = [passage for passage in claim.case.evidence if clean_passage(passage) not in shown]
    if len(kept) == len(claim.evidence):
        raise Conflict("That passage is no longer in the evidence.")
    changes.choose_evidence(claim, kept, version=given["version"], by=seat.user)
