"""The admin's pages: corpora, their documents, and what may leave the machine."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from factcheck.accounts.access import Seat, member
from factcheck.accounts.errors import Refusal, as_sentence
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_from
from factcheck.evidence import corpora, sources
from factcheck.evidence.forms import CorpusForm, FilesForm, SwitchesForm
from factcheck.evidence.models import Corpus
from factcheck.formats.problems import BadFile
from factcheck.jobs import presence
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job

CHANGES_SHOWN = 10


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def overview(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = CorpusForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect(corpora.create(seat.project, by=seat.user, **form.cleaned_data))
        except Refusal as refusal:
            form.add_error("name", str(refusal))
    return _overview(request, seat, form=form)


@member(Role.ADMIN)
@require_POST
def set_switches(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SwitchesForm(request.POST)
    if form.is_valid():
        try:
            messages.success(request, f"Saved: {sources.set_switches(seat, **form.cleaned_data)}.")
            return redirect("sources", seat.project.slug)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return _overview(request, seat, switches=form)


@member(Role.ADMIN)
@require_POST
def decline_wikipedia(request: HttpRequest, seat: Seat) -> HttpResponse:
    sources.decline(seat)
    return redirect("project", seat.project.slug)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def corpus(request: HttpRequest, seat: Seat, corpus_id: int) -> HttpResponse:
    found = get_object_or_404(seat.project.corpora, pk=corpus_id)
    form = FilesForm(request.POST, request.FILES) if request.method == "POST" else FilesForm()
    if form.is_valid():
        try:
            corpora.upload(found, form.cleaned_data["uploads"], seat)
            return redirect(found)
        except BadFile as error:
            form.add_error("uploads", as_sentence(error))
    work = _work(found)  # before the index is opened: a change that ends between the two must not be missed
    ended = found.changes.exclude(job__state__in=Job.OPEN).select_related("job").order_by("-id")
    index, words = found.open(), request.GET.get("q", "")[:200]
    context = {
        **work,
        "form": form,
        "index": index,
        "words": words,
        "page": page_from(lambda offset, limit: index.documents(words, offset, limit), request),
        "changes": ended[:CHANGES_SHOWN],
    }
    return render(request, "evidence/corpus.html", context, status=422 if form.errors else 200)


@member(Role.ADMIN)
@require_safe
def progress(request: HttpRequest, seat: Seat, corpus_id: int) -> HttpResponse:
    work = _work(get_object_or_404(seat.project.corpora, pk=corpus_id))
    return render(request, "evidence/progress.html", work) if work["under_way"] else HttpResponseClientRefresh()


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def remove_document(request: HttpRequest, seat: Seat, corpus_id: int) -> HttpResponse:
    found = get_object_or_404(seat.project.corpora, pk=corpus_id)
    if request.method == "GET":
        if not (passages := found.open().document(page := request.GET.get("id", ""))):
            messages.error(request, "That document is not in the corpus.")
            return redirect(found)
        context = {"corpus": found, "page": page, "name": passages[0].title or page, "back": found.get_absolute_url()}
        return render(request, "evidence/remove_document.html", context)
    try:
        corpora.remove_document(found, request.POST.get("id", ""), seat)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(found)


@member(Role.ADMIN)
@require_http_methods(["GET", "POST"])
def remove_corpus(request: HttpRequest, seat: Seat, corpus_id: int) -> HttpResponse:
    found = get_object_or_404(seat.project.corpora, pk=corpus_id)
    if request.method == "GET":
        context = {"corpus": found, "index": found.open(), "name": found.name, "back": found.get_absolute_url()}
        return render(request, "evidence/remove_corpus.html", context)
    corpora.remove(found, by=seat.user)
    messages.success(request, f"The corpus {found.name} has been removed.")
    return redirect("sources", seat.project.slug)


def _overview(
    request: HttpRequest, seat: Seat, form: CorpusForm | None = None, switches: SwitchesForm | None = None
) -> HttpResponse:
    context = {
        "corpora": [(corpus, corpus.open()) for corpus in seat.project.corpora.all()],
        "form": form or CorpusForm(),
        "switches": switches or SwitchesForm(initial=model_to_dict(sources.switches(seat.project))),
    }
    return render(request, "evidence/sources.html", context, status=422 if request.method == "POST" else 200)


def _work(corpus: Corpus) -> dict[str, object]:
    waiting = corpus.changes.filter(job__state__in=Job.OPEN).select_related("job").order_by("id")
    return {
        "corpus": corpus,
        "under_way": [(change, presence.progress(change.job)) for change in waiting[:CHANGES_SHOWN] if change.job],
        "hold_up": presence.hold_up(Queue.INDEX),
    }
