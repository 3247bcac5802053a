from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from factcheck.accounts.access import Seat, is_htmx, member
from factcheck.accounts.database import snapshot
from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.accounts.projects import reviewers
from factcheck.claims import changes, intake, queue
from factcheck.claims.forms import ClaimForm, UploadForm, VersionForm, filters_in
from factcheck.claims.models import VERDICTS, Claim
from factcheck.evidence import sources
from factcheck.formats.problems import BadFile

MOST_COUNTED = 1_000
TABS = [
    ("To review", "status=to_review", queue.Filters(status="to_review")),
    ("Mine", "mine=1", queue.Filters(mine=True)),
    ("Checking", "status=checking", queue.Filters(status="checking")),
    ("Failed", "status=failed", queue.Filters(status="failed")),
    ("Reviewed", "status=reviewed", queue.Filters(status="reviewed")),
    ("All", "status=", queue.Filters()),
]


@member(Role.REVIEWER)
@require_safe
def claim_queue(request: HttpRequest, seat: Seat) -> HttpResponse:
    if not request.GET:
        return redirect(f"{request.path}?status=to_review")
    filters = filters_in(request.GET)
    counts = {name: queue.matching(seat, view).values("pk")[:MOST_COUNTED].count() for name, _, view in TABS}
    current = queue.Filters(status=filters.status, mine=filters.mine)
    claims = queue.matching(seat, filters).select_related("owner").defer("evidence")
    with snapshot():  # a join would fetch the job of every claim that has a rare word, and not just of this page's
        page = page_of(claims.prefetch_related("job"), request)
    context = {
        "page": page,
        "filters": filters,
        "narrowed": filters != current,
        "tabs": [
            {"name": name, "query": query, "count": counts[name], "current": view == current}
            for name, query, view in TABS
        ],
        "counts": counts,
        "hold_up": counts["Checking"] and queue.hold_up(seat.project),
        "verdicts": VERDICTS,
        "owners": reviewers(seat.project),
        "offers_wikipedia": seat.is_admin and not sources.has_chosen(seat.project),
    }
    return render(request, "claims/queue.html", context)


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def paste(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ClaimForm(request.POST or None)
    if not form.is_valid():
        context = {"form": form, "has_sources": sources.has_any(seat.project)}
        return render(request, "claims/paste.html", context, status=422 if form.is_bound else 200)
    claim, is_new = intake.submit(form.row, project=seat.project, by=seat.user)
    if not is_new:
        messages.info(request, "This claim was already on the desk.")
    return _go_to(request, claim)


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def revise(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    claim = get_object_or_404(seat.project.claims, pk=number)
    form, seen = ClaimForm(request.POST or None, claim), VersionForm(request.POST)
    status = 422 if form.is_bound else 200
    if form.is_valid() and seen.is_valid():
        try:
            changes.revise(claim, form.row, version=seen.cleaned_data["version"], by=seat.user)
            return _go_to(request, claim)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    # A refused form keeps its old version: sending it again must not overwrite what its author has not seen.
    version = seen.cleaned_data["version"] if seen.is_valid() else claim.version
    return render(request, "claims/paste.html", {"form": form, "claim": claim, "version": version}, status=status)


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def uploads(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return redirect("upload", seat.project.slug, intake.import_upload(form.cleaned_data["file"], seat).pk)
        except BadFile as error:
            form.add_error("file", as_sentence(error))
    context = {
        "form": form,
        "page": page_of(seat.project.uploads.select_related("created_by").order_by("-id"), request),
    }
    return render(request, "claims/uploads.html", context, status=422 if form.errors else 200)


@member(Role.REVIEWER)
@require_safe
@snapshot()  # or the page might stop asking with the last claims uncounted
def upload(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    found = get_object_or_404(seat.project.uploads, pk=number)
    counts = found.claims.aggregate(total=Count("*"), checked=Count("state", filter=~Q(state=Claim.State.UNCHECKED)))
    waiting, *stopped = (queue.with_status(seat.project, status).filter(upload=found) for status in queue.JOB_STATES)
    context = {
        "upload": found,
        **counts,
        "stopped": sum(claims.values("pk")[:MOST_COUNTED].count() for claims in stopped),
        "waiting": (is_waiting := waiting.exists()),
        "hold_up": is_waiting and queue.hold_up(seat.project),
    }
    return render(request, "claims/upload_progress.html" if is_htmx(request) else "claims/upload.html", context)


def _go_to(request: HttpRequest, claim: Claim) -> HttpResponse:
    return HttpResponseClientRedirect(claim.get_absolute_url()) if is_htmx(request) else redirect(claim)
