from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from factcheck.accounts.access import Seat, is_htmx, member
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Role
from factcheck.accounts.paging import page_of
from factcheck.articles import downloads, intake
from factcheck.articles.forms import ArticleForm
from factcheck.articles.models import Article, Mark
from factcheck.claims.models import Claim
from factcheck.nlp.results import Label


def find_article(seat: Seat, number: int) -> Article:
    return get_object_or_404(seat.project.articles.select_related("job", "created_by"), pk=number)


def attachment(download: downloads.Download) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, download.name)}
    return HttpResponse(download.content, content_type=download.content_type, headers=headers)


@member(Role.REVIEWER)
@require_safe
def articles(request: HttpRequest, seat: Seat) -> HttpResponse:
    page = page_of(seat.project.articles.select_related("created_by", "job").defer("reading").order_by("-id"), request)
    if not page.rows and not page.previous:
        return redirect("new-article", seat.project.slug)
    in_doubt = Q(claim__state=Claim.State.TO_REVIEW) & (Q(claim__verdict=Label.REFUTES) | Q(claim__is_unsure=True))
    tallies = Mark.objects.filter(article__in=page.rows).values("article")
    counts = {
        row["article"]: row for row in tallies.annotate(claims=Count("id"), in_doubt=Count("id", filter=in_doubt))
    }
    rows = [(article, counts.get(article.pk)) for article in page.rows]
    return render(request, "articles/articles.html", {"page": page, "rows": rows})


@member(Role.REVIEWER)
@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = ArticleForm(request.POST, request.FILES) if request.method == "POST" else ArticleForm()
    if form.is_valid():
        try:
            article, is_new = intake.submit(form.submission, seat)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            if not is_new:
                messages.info(request, "This article was already on the desk.")
            return HttpResponseClientRedirect(article.get_absolute_url()) if is_htmx(request) else redirect(article)
    context = {"form": form, "allows_links": intake.allows_links(seat.project), "limit": intake.MAX_ARTICLE_CHARS}
    return render(request, "articles/new.html", context, status=422 if form.errors else 200)


@member(Role.REVIEWER)
@require_GET
def download(request: HttpRequest, seat: Seat, number: int, as_word: bool) -> HttpResponse:
    return attachment(downloads.corrected(find_article(seat, number), seat, as_word=as_word))
