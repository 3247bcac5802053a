"""Each purge shows what would go, and does it only on a second, deliberate request."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from correction import purge
from factcheck.accounts.access import Seat, member
from factcheck.accounts.models import Role


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def claim(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    found = get_object_or_404(seat.project.claims, pk=number)
    if request.method == "GET":
        context = {"what": "claim", "name": found.text, "count": 1, "is_in_article": hasattr(found, "mark")}
        return render(request, "correction/purge.html", context)
    purge.purge_claim(found, seat)
    messages.success(request, f"Claim #{number} is purged.")
    return redirect("queue", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    found = get_object_or_404(seat.project.uploads, pk=number)
    if request.method == "GET":
        return render(
            request, "correction/purge.html", {"what": "import", "name": found.name, "count": found.claims.count()}
        )
    purge.purge_upload(found, seat)
    messages.success(request, "The import and its claims are purged.")
    return redirect("uploads", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def article(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    found = get_object_or_404(seat.project.articles, pk=number)
    if request.method == "GET":
        context = {"what": "article", "name": found.name, "count": found.marks.count()}
        return render(request, "correction/purge.html", context)
    purge.purge_article(found, seat)
    messages.success(request, "The article and its claims are purged.")
    return redirect("articles", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def factchecks(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    found = get_object_or_404(seat.project.factcheck_files, pk=number)
    if request.method == "GET":
        context = {"what": "file", "name": found.name, "count": found.precedents.count()}
        return render(request, "correction/purge.html", context)
    purge.purge_factchecks(found, seat)
    messages.success(request, "The file's fact-checks are purged.")
    return redirect("factchecks", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def project(request: HttpRequest, seat: Seat) -> HttpResponse:
    if request.method == "GET":
        context = {"what": "project", "name": seat.project.name, "count": seat.project.claims.count()}
        return render(request, "correction/purge.html", context)
    purge.purge_project(seat, request.POST.get("confirmation", ""))
    messages.success(request, "The project is purged.")
    return redirect("projects")
