from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from correction import purge
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Role
from factcheck.api.serializers import articles as shapes
from factcheck.api.views import claims
from factcheck.api.views.base import Endpoint, FileEndpoint
from factcheck.articles import downloads, intake, marks
from factcheck.articles.models import Article, Mark
from factcheck.articles.views import attachment, find_article
from factcheck.claims.models import Claim
from factcheck.jobs.models import Job
from factcheck.nlp.edits import apply_edits


def present(article: Article) -> dict[str, Any]:
    placed = marks.of_article(article)
    submitted = list(Claim.objects.filter(mark__article=article).select_related("job"))
    rows = {row["number"]: row for row in claims.present(submitted)}
    return {
        **shapes.ArticleSummary(article).data,
        "status": _status(article, placed),
        "error": article.job.error or None,
        "text": article.text,
        "corrected_text": apply_edits(article.text, marks.decided_edits(placed)),
        "sources": list(article.sources.order_by("id").values_list("name", flat=True)),
        "sentences": shapes.Sentence(article.sentences, many=True).data,
        "marks": [
            {
                **mark.span._asdict(),
                "status": mark.status,
                "claim": rows.get(mark.claim_id),
                "edits": [{**span._asdict(), "text": text} for span, text in marks.edits(mark)],
            }
            for mark in placed
        ],
    }


def _status(article: Article, placed: list[Mark]) -> str:
    if article.job.is_open:
        return "reading"
    states = {article.job.state, *(mark.latest_job.state for mark in placed)}
    return "checking" if states & set(Job.OPEN) else "stopped" if states & set(Job.STOPPED) else "checked"


class ArticleEndpoint(Endpoint):
    access = Role.REVIEWER

    def showing(self, number: int, status: int = 200) -> Response:
        with snapshot():
            return Response(present(find_article(self.seat, number)), status)


class Articles(ArticleEndpoint):
    parser_classes = [JSONParser, MultiPartParser]

    @extend_schema(responses=shapes.ArticleSummary(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List articles, oldest first."""
        return self.listing(self.seat.project.articles.defer("reading"), shapes.ArticleSummary)

    @extend_schema(request=shapes.NewArticle, responses={201: shapes.Article, 200: shapes.Article})
    def post(self, request: Request, project: str) -> Response:
        """Submit an article with any source documents. Sending it again answers 200 with the same article."""
        article, is_new = intake.submit(intake.Submission(**self.given(shapes.NewArticle)), self.seat)
        return self.showing(article.pk, 201 if is_new else 200)


class OneArticle(ArticleEndpoint):
    @extend_schema(responses=shapes.Article)
    def get(self, request: Request, project: str, number: int) -> Response:
        """Read an article with its claims. Poll this until `status` is `checked` or `stopped`."""
        return self.showing(number)


class Marks(ArticleEndpoint):
    @extend_schema(request=shapes.NewMark, responses=shapes.Article)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Check words that the reading passed over."""
        marks.add(find_article(self.seat, number), seat=self.seat, **self.given(shapes.NewMark))
        return self.showing(number)


class RetryArticle(ArticleEndpoint):
    @extend_schema(request=None, responses=shapes.Article)
    def post(self, request: Request, project: str, number: int) -> Response:
        """Queue again whatever failed or was cancelled."""
        marks.retry(find_article(self.seat, number), self.seat)
        return self.showing(number)


class CorrectedText(FileEndpoint):
    access = Role.REVIEWER

    @extend_schema(responses={(200, "text/plain"): str})
    def get(self, request: Request, project: str, number: int) -> HttpResponse:
        """The text with the corrections that reviewers have adopted."""
        return attachment(downloads.corrected(find_article(self.seat, number), self.seat, as_word=False))


class TrackedChanges(FileEndpoint):
    access = Role.REVIEWER

    @extend_schema(responses={(200, downloads.WORD_TYPE): bytes})
    def get(self, request: Request, project: str, number: int) -> HttpResponse:
        """A Word file with the same corrections as tracked changes."""
        return attachment(downloads.corrected(find_article(self.seat, number), self.seat, as_word=True))


class PurgeArticle(Endpoint):
    access = Role.ADMIN

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, number: int) -> Response:
        """Erase the article, its source documents and its claims, for good."""
        purge.purge_article(find_article(self.seat, number), self.seat)
        return Response(status=204)
