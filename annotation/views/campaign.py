"""Where an admin runs a campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.campaign import importing, sending
from annotation.campaign.dashboard import dashboard as figures_of
from annotation.forms.admin import CampaignRulesForm, GuideForm, LabelFileForm, SendingForm, WaveForm
from annotation.labelling import rules, waves
from annotation.models import Rules
from annotation.tasks import WORK, work_named
from correction.views.actions import valid
from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import as_sentence
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.formats.problems import BadFile

UPLOADS_OFFERED = 50


@member(Role.ADMIN)
@require_safe
def dashboard(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "annotation/dashboard.html", {**figures_of(seat.project)._asdict(), "work": WORK["claims"]})


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def campaign(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = CampaignRulesForm(request.POST if request.method == "POST" else None, instance=Rules.of(seat.project.pk))
    if form.is_valid():
        rules.change(seat, **form.cleaned_data)
        return _back(request, seat, "Saved.")
    wave = waves.current(seat.project)
    context = {
        "form": form,
        "waves": seat.project.waves.order_by("-number"),
        "wave": wave,
        "wave_form": wave and WaveForm(initial=vars(wave), auto_id="this_%s"),
        "next_form": WaveForm(initial={"number": wave.number + 1 if wave else 1}),
        "works": WORK.values(),
        "uploads": seat.project.uploads.exclude(added=0).order_by("-id")[:UPLOADS_OFFERED],
        "has_corpus": seat.project.corpora.exists(),
    }
    return render(request, "annotation/campaign.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def start_wave(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _back(request, seat, f"{waves.start(seat, **valid(WaveForm(request.POST)).cleaned_data)} has begun.")


@member(Role.ADMIN)
@require_POST
def reschedule(request: HttpRequest, seat: Seat, wave: int) -> HttpResponse:
    found, given = get_object_or_404(seat.project.waves, number=wave), valid(WaveForm(request.POST)).cleaned_data
    waves.reschedule(seat, found, name=given["name"], deadline=given["deadline"])
    return _back(request, seat, "Saved.")


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def guide(request: HttpRequest, seat: Seat, task: str) -> HttpResponse:
    work = work_named(task)
    golden_rules, instructions = rules.guide(Rules.of(seat.project.pk), task)
    initial = dict(zip(GuideForm.base_fields, [*golden_rules, instructions], strict=True))
    form = GuideForm(request.POST or None, initial=initial)
    if form.is_valid():
        *golden_rules, instructions = form.cleaned_data.values()
        rules.rewrite_guide(seat, task, golden_rules=golden_rules, instructions=instructions)
        return _back(request, seat, "Saved.")
    return render(request, "annotation/guide.html", {"form": form, "guided": work}, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def send(request: HttpRequest, seat: Seat) -> HttpResponse:
    chosen = valid(SendingForm(request.POST)).cleaned_data
    messages.success(request, sending.in_words(sending.send_claims(seat, **chosen)))
    if chosen["claim"]:
        return redirect("claim", seat.project.slug, chosen["claim"])
    return redirect("campaign", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def label_files(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = LabelFileForm(request.POST, request.FILES) if request.method == "POST" else LabelFileForm()
    if form.is_valid():
        try:
            importing.import_upload(form.cleaned_data["file"], seat)
            return redirect("label-files", seat.project.slug)
        except BadFile as error:
            form.add_error("file", as_sentence(error))
    context = {"form": form, "page": page_of(seat.project.label_files.order_by("-id"), request)}
    return render(request, "annotation/label_files.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_POST
def send_file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    file = get_object_or_404(seat.project.label_files, pk=number)
    messages.success(request, sending.in_words(sending.send_file(seat, file, as_gold="gold" in request.POST)))
    return redirect("label-files", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def purge_file(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    file = get_object_or_404(seat.project.label_files, pk=number)
    if request.method == "GET":
        context = {"what": "file of labels", "name": file.name, "count": file.statements.count()}
        return render(request, "correction/purge.html", context)
    importing.purge(file, seat)
    messages.success(request, "The file's claims and labels are purged.")
    return redirect("label-files", seat.project.slug)


def _back(request: HttpRequest, seat: Seat, words: str) -> HttpResponse:
    messages.success(request, words)
    return redirect("campaign", seat.project.slug)
