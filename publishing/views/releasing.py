"""The latest draft as readers would see it, and what can be done with it."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from correction.views.actions import valid
from correction.views.page import find_claim
from factcheck.accounts.access import Seat, View, is_htmx, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.claims.forms import VersionForm, as_typed
from factcheck.claims.models import Claim
from publishing import drafts, editions, releases
from publishing.forms import WithdrawalForm
from publishing.history import history
from publishing.models import Draft
from publishing.outlets import outlet_of
from publishing.standing import standing_of


def render_draft(request: HttpRequest, seat: Seat, draft: Draft, refusal: Refusal | None = None) -> HttpResponse:
    standing = standing_of(draft, editions.publisher_of(seat.project, request))
    context = {
        "claim": draft.publication.claim,
        "publication": draft.publication,
        "draft": draft,
        "standing": standing,
        "may_approve": releases.may_approve(draft, seat) and seat.user not in standing.approvers,
        "outlet": outlet_of(seat.project),
        "history": history(draft.publication.claim),
        "refusal": refusal,
        "unsent": request.POST if refusal else {},
    }
    return render(request, "publishing/publication.html", context, status=refusal.status if refusal else 200)


@member(Role.REVIEWER)
@require_safe
def publication_page(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    draft = drafts.latest(find_claim(seat, number))
    return render_draft(request, seat, draft) if draft else redirect("edit-publication", seat.project.slug, number)


def step(act: Callable[[HttpRequest, Seat, Claim], None]) -> View:
    """Answer with the latest draft, and with the reason if refused."""

    @member(Role.REVIEWER)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
        claim, refusal = find_claim(seat, number), None
        try:
            act(request, seat, claim)
        except Refusal as error:
            refusal = error
        if (draft := drafts.latest(claim)) is None:
            raise Refusal("No fact-check of this claim has been written yet.")
        return (
            render_draft(request, seat, draft, refusal) if refusal or is_htmx(request) else redirect(draft.publication)
        )

    return view


@step
def approve(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    releases.approve(claim, seat=seat, **valid(VersionForm(request.POST)).cleaned_data)


@step
def publish(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    releases.publish(claim, seat=seat, **valid(VersionForm(request.POST)).cleaned_data)


@step
def withdraw(request: HttpRequest, seat: Seat, claim: Claim) -> None:
    releases.withdraw(claim, seat=seat, **as_typed(valid(WithdrawalForm(request.POST)).cleaned_data))
