"""A project's fact-checks as a whole: the list, the rules and the download."""

from django.contrib import messages
from django.db.models import Exists, F, OuterRef, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from correction.views.export import streamed_file
from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from publishing import drafts, editions, outlets
from publishing.claim_review import export_claim_reviews
from publishing.forms import OutletForm
from publishing.models import Approval, Publication

TABS = {
    "all": Q(),
    "drafts": Q(version__gt=F("publication__released_version")),
    "published": Q(publication__state=Publication.State.PUBLISHED),
    "withdrawn": Q(publication__state=Publication.State.WITHDRAWN),
}


@member(Role.REVIEWER)
@require_safe
def publications(request: HttpRequest, seat: Seat) -> HttpResponse:
    tab = wanted if (wanted := request.GET.get("view", "")) in TABS else "all"
    rows = drafts.latest_drafts(seat.project).filter(TABS[tab]).defer("sources", "publication__claim__evidence")
    rows = rows.annotate(is_approved=Exists(Approval.objects.filter(draft=OuterRef("pk"))))
    context = {
        "page": page_of(rows.order_by("-id"), request),
        "tabs": list(TABS),
        "tab": tab,
        "is_public": editions.released(seat.project.slug).exists(),
    }
    return render(request, "publishing/publications.html", context)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def outlet(request: HttpRequest, seat: Seat) -> HttpResponse:
    current = model_to_dict(outlets.outlet_of(seat.project))
    form = OutletForm(request.POST if request.method == "POST" else None, initial=current)
    if form.is_valid():
        try:
            outlets.change(seat, **form.cleaned_data)
            messages.success(request, "The publishing rules are saved.")
            return redirect("publications", seat.project.slug)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "publishing/outlet.html", {"form": form}, status=422 if form.errors else 200)


def claim_review_file(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    lines = export_claim_reviews(seat.project, by=seat.user, request=request)
    return streamed_file(lines, f"{seat.project.slug}-claimreview.jsonl")


@member(Role.REVIEWER)
@require_GET
def download(request: HttpRequest, seat: Seat) -> StreamingHttpResponse:
    return claim_review_file(request, seat)
