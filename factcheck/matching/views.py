from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import as_sentence
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.formats.problems import BadFile
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.matching import factchecks, precedents


class FactCheckForm(forms.Form):
    file = forms.FileField(label="File of fact-checks")


@member(Role.REVIEWER)
@require_safe
def checked_before(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    """Part of a claim's page, fetched after it so that the page never waits."""
    claim = get_object_or_404(seat.project.claims.defer("evidence"), pk=number)
    found = precedents.findings(claim) if "again" in request.GET else precedents.checked_before(claim, Priority.PERSON)
    context = {
        "claim": claim,
        "found": found,
        "hold_up": found.status == "searching" and presence.hold_up(Queue.SEARCH),
    }
    return render(request, "matching/checked_before.html", context)


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def files(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = FactCheckForm(request.POST, request.FILES) if request.method == "POST" else FactCheckForm()
    if form.is_valid():
        try:
            factchecks.import_upload(form.cleaned_data["file"], seat)
            return redirect("factchecks", seat.project.slug)
        except BadFile as error:
            form.add_error("file", as_sentence(error))
    embedding = seat.project.jobs.filter(kind=precedents.EMBED, queue=Queue.INDEX, state__in=Job.OPEN)
    job = embedding.order_by("-state", "id").first()
    context = {
        "form": form,
        "page": page_of(seat.project.factcheck_files.order_by("-id"), request),
        "progress": job and (presence.hold_up(job.queue) or presence.progress(job)),
    }
    return render(request, "matching/files.html", context, status=422 if form.errors else 200)
