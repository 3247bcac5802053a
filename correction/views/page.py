"""The review page."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from correction import markup, reviews, runs
from correction.history import history
from correction.models import Reason
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role
from factcheck.accounts.projects import reviewers
from factcheck.claims import queue
from factcheck.claims.forms import filters_in
from factcheck.claims.models import VERDICTS, Claim
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job
from factcheck.nlp.cleaning import clean_passage


def find_claim(seat: Seat, number: int) -> Claim:
    return get_object_or_404(seat.project.claims.select_related("job", "owner", "upload", "created_by"), pk=number)


def in_same_view(request: HttpRequest, url: str) -> str:
    """The queue's filters travel with the reviewer, and choose each next claim."""
    return f"{url}?{request.GET.urlencode()}" if request.GET else url


def render_claim(
    request: HttpRequest, seat: Seat, claim: Claim, *, refusal: str = "", status: int = 200
) -> HttpResponse:
    context = {**review_context(request, seat, claim, refusal), "history": history(claim)}
    return render(request, "correction/claim.html", context, status=status)


def review_context(request: HttpRequest, seat: Seat, claim: Claim, refusal: str) -> dict[str, Any]:
    """What a page needs to show a claim's result and take a decision on it."""
    result = runs.current_results([claim]).get(claim.pk)
    review = reviews.standing().filter(claim=claim).first()
    latest = reviews.latest_by(seat)
    given = [
        (p, [markup.Piece(p.text, False, False)]) for p in map(clean_passage, () if result else claim.case.evidence)
    ]
    return {
        "claim": claim,
        "result": result,
        "evidence": markup.highlighted(result) if result else given,
        "review": review,
        "latest": latest if latest != review else None,
        **(_progress(claim.job) if claim.job.is_open else {}),
        "colleague": queue.open_for(claim, seat.user),
        "owners": reviewers(seat.project),
        "reasons": Reason.choices,
        "verdicts": VERDICTS,
        "view": in_same_view(request, ""),
        "refusal": refusal,
        "unsent": request.POST if refusal else {},
    }


@member(Role.REVIEWER)
@require_safe
def claim_page(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    return render_claim(request, seat, find_claim(seat, number))


@member(Role.REVIEWER)
@require_safe
def skip(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    following = queue.next_after(find_claim(seat, number), seat, filters_in(request.GET))
    if following is None:
        messages.info(request, "No other claim in this view is waiting for you.")
    return redirect(
        in_same_view(request, following.get_absolute_url() if following else reverse("queue", args=[seat.project.slug]))
    )


@member(Role.REVIEWER)
@require_safe
def progress(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    claim = find_claim(seat, number)
    if not claim.job.is_open:
        return HttpResponseClientRefresh()
    return render(request, "correction/progress.html", {"claim": claim, **_progress(claim.job)})


@member(Role.REVIEWER)
@require_safe
def wording_check(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    review = reviews.standing().filter(claim=find_claim(seat, number)).first()
    return render(request, "correction/wording_check.html", {"review": review, "hold_up": presence.hold_up(Queue.GPU)})


def _progress(job: Job) -> dict[str, str | None]:
    return {"progress": presence.progress(job), "hold_up": presence.hold_up(job.queue)}
