"""An article, marked up, with one of its claims open beside it."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import replace_url

from correction import article_markup, reviews
from correction.forms import ChoiceForm
from correction.views.actions import valid
from correction.views.page import review_context
from factcheck.accounts.access import Seat, View, is_htmx, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.articles import marks
from factcheck.articles.forms import MarkForm, SelectionForm
from factcheck.articles.models import Article, Mark
from factcheck.articles.views import find_article
from factcheck.claims.forms import VersionForm
from factcheck.claims.models import Claim
from factcheck.formats.jsonl import fingerprint
from factcheck.jobs import presence
from factcheck.jobs.models import Job
from factcheck.nlp.articles.standalone import opening_pronoun, plain


@member(Role.REVIEWER)
@require_safe
def article_page(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    article = find_article(seat, number)
    if "start" not in request.GET:
        return _render(request, seat, article, request.GET.get("mark"))
    try:
        selection = marks.selection(article, **valid(SelectionForm(request.GET)).cleaned_data)
    except Refusal as refusal:
        return _render(request, seat, article, None, refusal)
    return _render(request, seat, article, None, selection=selection, unclear=opening_pronoun(selection.wording))


@member(Role.REVIEWER)
@require_safe
def progress(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """The text as it stands now. The open claim is sent only if it was being checked: someone may be typing there."""
    article = find_article(seat, number)
    context = _context(article, request.GET.get("mark"))
    if context["stamp"] == request.GET.get("stamp"):
        return HttpResponse(status=204)
    context["with_panel"] = "awaited" in request.GET
    if context["with_panel"]:
        context |= _panel(request, seat, context["mark"], "")
    return render(request, "articles/update.html", context)


@member(Role.REVIEWER)
@require_POST
def add_mark(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    article = find_article(seat, number)
    try:
        mark = marks.add(article, seat=seat, **valid(MarkForm(request.POST)).cleaned_data)
    except Refusal as refusal:
        return _render(request, seat, article, None, refusal)
    return _go_to(request, seat, article, mark)


@member(Role.REVIEWER)
@require_POST
def retry(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    marks.retry(find_article(seat, number), seat)
    return _go_to(request, seat, find_article(seat, number), None)


def in_place(act: Callable[[HttpRequest, Seat, Claim], bool]) -> View:
    """An action on a claim, answered with its article. It returns whether to go on to the next claim to decide."""

    @member(Role.REVIEWER)
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
        claim = get_object_or_404(seat.project.claims.exclude(mark=None), pk=number)
        article = find_article(seat, claim.mark.article_id)
        try:
            goes_on = act(request, seat, claim)
        except Refusal as refusal:
            return _render(request, seat, article, str(claim.mark.pk), refusal)
        following = _next_to_decide(marks.of_article(article), claim.mark) if goes_on else None
        return _go_to(request, seat, article, following or claim.mark)

    return view


@in_place
def decide(request: HttpRequest, seat: Seat, claim: Claim) -> bool:
    reviews.decide(claim, valid(ChoiceForm(request.POST)).choice, seat)
    return True


@in_place
def undo(request: HttpRequest, seat: Seat, claim: Claim) -> bool:
    reviews.undo(claim, why=request.POST.get("why", ""), seat=seat, **valid(VersionForm(request.POST)).cleaned_data)
    return False


def _go_to(request: HttpRequest, seat: Seat, article: Article, mark: Mark | None) -> HttpResponse:
    return _render(request, seat, article, str(mark and mark.pk)) if is_htmx(request) else redirect(mark or article)


def _render(
    request: HttpRequest, seat: Seat, article: Article, chosen: str | None, refusal: Refusal | None = None, **more: Any
) -> HttpResponse:
    context = _context(article, chosen)
    context |= _panel(request, seat, context["mark"], str(refusal or "")) | more
    response = render(request, "articles/article.html", context, status=refusal.status if refusal else 200)
    return replace_url(response, (context["mark"] or article).get_absolute_url())


def _context(article: Article, chosen: str | None) -> dict[str, Any]:
    placed = marks.of_article(article)
    mark = next((mark for mark in placed if str(mark.pk) == chosen), None)
    stretches = list(article_markup.stretches(article, placed))
    counts = Counter(stretch.standing for stretch in stretches)
    waiting = [job for job in [article.job, *(mark.latest_job for mark in placed)] if job.is_open]
    hold_up = next(filter(None, map(presence.hold_up, {job.queue for job in waiting})), None)
    versions = [(mark.pk, mark.status, mark.claim and mark.claim.version) for mark in placed]
    return {
        "article": article,
        "sources": article.sources.defer("passages").order_by("id"),
        "stretches": stretches,
        "mark": mark,
        "following": _next_to_decide(placed, mark),
        "tally": [(name, counts[name], words) for name, words in article_markup.STANDINGS.items() if counts[name]],
        "unclear_count": sum(bool(stretch.sentence and stretch.sentence.unclear) for stretch in stretches),
        "total": len(placed),
        "checked": len(placed) - counts["checking"],
        "has_stopped": counts["stopped"] or article.job.state in Job.STOPPED,
        "is_waiting": bool(waiting),
        "hold_up": hold_up,
        "stamp": fingerprint([article.job.state, hold_up, versions]),
    }


def _panel(request: HttpRequest, seat: Seat, mark: Mark | None, refusal: str) -> dict[str, Any]:
    context = {"prefix": "article-", "refusal": refusal, "unsent": request.POST if refusal else {}}
    if not mark or not mark.claim:
        return context
    context |= review_context(request, seat, mark.claim, refusal) | {"view": ""}
    latest: Any = context["latest"]
    is_here = latest and Mark.objects.filter(article=mark.article, claim=latest.claim).exists()
    return {**context, "latest": latest if is_here else None, "is_reworded": mark.claim.text != plain(mark.passage)}


def _next_to_decide(placed: list[Mark], after: Mark | None) -> Mark | None:
    """Going round again to any that were skipped."""
    disputed = [mark for mark in placed if article_markup.standing(mark) in article_markup.TO_DECIDE and mark != after]
    return min(disputed, key=lambda mark: (bool(after and mark.start < after.start), mark.start), default=None)
