"""What strangers can see. Templates get editions and no request, so nothing of the desk is within their reach."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from factcheck.accounts.access import public
from factcheck.accounts.paging import PAGE_SIZE, page_of
from publishing import editions, feeds
from publishing.claim_review import for_script
from publishing.editions import Publisher, Withdrawn


def find_publisher(request: HttpRequest, slug: str) -> Publisher:
    """Until a project has published something, it does not exist."""
    any_one = editions.released(slug).prefetch_related(None).select_related("project").first()
    if any_one is None:
        raise Http404
    return editions.publisher_of(any_one.project, request)


def show(template: str, status: int = 200, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(f"publishing/public/{template}.html", context), status=status)


@public
@require_safe
def index(request: HttpRequest, project: str) -> HttpResponse:
    publisher, page = find_publisher(request, project), page_of(editions.published(project), request)
    return show(
        "index", publisher=publisher, editions=editions.live(page.rows, publisher), newer=page.previous, older=page.next
    )


@public
@require_safe
def page(request: HttpRequest, project: str, key: str) -> HttpResponse:
    publisher = find_publisher(request, project)
    edition = editions.public(get_object_or_404(editions.released(project), key=key), publisher)
    if isinstance(edition, Withdrawn):
        return show("withdrawn", 410, publisher=publisher, withdrawn=edition)
    return show("page", publisher=publisher, edition=edition, claim_review=for_script(edition))


@public
@require_safe
def feed(request: HttpRequest, project: str) -> HttpResponse:
    publisher = find_publisher(request, project)
    atom = feeds.atom(publisher, (editions.public(one, publisher) for one in editions.released(project)[:PAGE_SIZE]))
    return HttpResponse(atom.writeString("utf-8"), atom.content_type)
