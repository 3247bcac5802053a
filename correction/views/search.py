"""The search page. Opened from a claim, it shows stances towards that claim, and adds to its evidence."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from correction.views.page import find_claim
from factcheck.accounts.access import Seat, is_htmx, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.claims.models import Claim
from factcheck.evidence import searches, sources
from factcheck.evidence.forms import SearchForm
from factcheck.jobs import presence


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def new_search(request: HttpRequest, seat: Seat) -> HttpResponse:
    """By POST, which keeps a draft's words out of addresses, and so out of logs and histories."""
    claim, form = _claim_in(request, seat), SearchForm(request.POST or None)
    if form.is_valid():
        try:
            search = searches.start(seat, claim=claim.text if claim else "", **form.cleaned_data)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(reverse("search-results", args=[seat.project.slug, search.pk]) + _for(claim))
    context = {"form": form, "claim": claim, "for_claim": _for(claim), "has_sources": sources.has_any(seat.project)}
    return render(request, "correction/search.html", context, status=422 if form.is_bound else 200)


@member(Role.REVIEWER)
@require_safe
def results(request: HttpRequest, seat: Seat, search_id: int) -> HttpResponse:
    search, claim = (
        get_object_or_404(seat.project.searches.select_related("job"), pk=search_id),
        _claim_in(request, seat),
    )
    if is_htmx(request) and search.job.is_open and not presence.hold_up(search.job.queue):
        return HttpResponse(status=204)  # nothing new, so the page stays as it is
    held = {passage["text"] for passage in claim.evidence} if claim else set()
    context = {
        "form": SearchForm(initial={"query": search.query, "before": search.before}),
        "claim": claim,
        "for_claim": _for(claim),
        "has_sources": True,
        "search": search,
        "findings": [(finding, finding.passage.text in held) for finding in searches.findings(search)],
        "hold_up": search.job.is_open and presence.hold_up(search.job.queue),
    }
    return render(request, "correction/findings.html" if is_htmx(request) else "correction/search.html", context)


def _claim_in(request: HttpRequest, seat: Seat) -> Claim | None:
    number = request.GET.get("claim", "")
    return find_claim(seat, int(number)) if number.isdecimal() and len(number) < 19 else None


def _for(claim: Claim | None) -> str:
    return f"?claim={claim.pk}" if claim else ""
