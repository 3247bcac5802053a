"""The editor, with the machine's suggestion beside it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from django_htmx.http import push_url

from correction.views.actions import valid
from correction.views.page import find_claim
from factcheck.accounts.access import Seat, is_htmx, member
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Role
from factcheck.claims.forms import as_typed
from factcheck.claims.models import Claim
from factcheck.jobs import presence
from publishing import drafts, editions, suggestions
from publishing.forms import DraftForm, SuggestionForm
from publishing.views.releasing import render_draft


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    claim = find_claim(seat, number)
    if request.method == "GET":
        return render_editor(request, seat, claim)
    form = DraftForm(request.POST)
    try:
        if not form.is_valid():
            raise Refusal("Nothing was saved. See what is marked below.")
        draft = drafts.save(claim, form.content, version=form.cleaned_data["version"], seat=seat)
    except Refusal as refusal:
        return render_editor(request, seat, claim, form=form, refusal=refusal)
    if is_htmx(request):
        return push_url(render_draft(request, seat, draft), draft.publication.get_absolute_url())
    return redirect(draft.publication)


def render_editor(
    request: HttpRequest, seat: Seat, claim: Claim, *, form: DraftForm | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    """After a conflict it shows the colleague's draft, so saving again is a choice to replace it."""
    draft, is_conflict = drafts.latest(claim), isinstance(refusal, Conflict)
    version = draft.version if draft else 0
    context = {
        **_suggested(claim),
        "ruling": suggestions.last_ruling(claim),
        "draft": draft,
        "form": form or DraftForm(None, drafts.starting_point(claim, draft)),
        "version": form["version"].value() if form and not is_conflict else version,
        "ratings": drafts.ratings_for(seat.project, draft),
        "refusal": refusal,
        "theirs": draft and is_conflict and editions.preview(draft, editions.publisher_of(seat.project, request)),
    }
    return render(request, "publishing/edit.html", context, status=refusal.status if refusal else 200)


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def suggestion(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """Only this part of the editor is ever replaced, so what is being typed in the rest stays."""
    claim, refusal = find_claim(seat, number), None
    if request.method == "POST":
        try:
            suggestions.request(claim, seat=seat, **as_typed(valid(SuggestionForm(request.POST)).cleaned_data))
        except Refusal as error:
            refusal = error
    context = {**_suggested(claim), "objection": refusal}
    return render(request, "publishing/suggestion.html", context, status=refusal.status if refusal else 200)


def _suggested(claim: Claim) -> dict[str, Any]:
    latest = suggestions.latest(claim)
    context: dict[str, Any] = {"claim": claim, "suggestion": latest}
    if latest and latest.job.is_open:
        return {**context, "progress": presence.progress(latest.job), "hold_up": presence.hold_up(latest.job.queue)}
    return {**context, "reading": latest and suggestions.reading(latest)}
