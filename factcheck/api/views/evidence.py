from drf_spectacular.utils import extend_schema
from rest_framework.generics import get_object_or_404
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from factcheck.accounts.models import Role
from factcheck.api.serializers import evidence as shapes
from factcheck.api.serializers.claims import NewUpload
from factcheck.api.views.base import Endpoint
from factcheck.api.views.projects import AdminEndpoint
from factcheck.evidence import corpora, searches, sources
from factcheck.evidence.models import Corpus
from factcheck.jobs.models import Priority


class Switches(AdminEndpoint):
    @extend_schema(responses=shapes.Switches)
    def get(self, request: Request, project: str) -> Response:
        """What may leave the machine."""
        return Response(shapes.Switches(sources.switches(self.seat.project)).data)

    @extend_schema(request=shapes.Switches, responses=shapes.Switches)
    def put(self, request: Request, project: str) -> Response:
        """Switch Wikipedia and links on or off."""
        return Response(shapes.Switches(sources.set_switches(self.seat, **self.given(shapes.Switches))).data)


class Corpora(AdminEndpoint):
    @extend_schema(responses=shapes.Corpus(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List corpora."""
        return self.listing(self.seat.project.corpora.all(), shapes.Corpus)

    @extend_schema(request=shapes.NewCorpus, responses={201: shapes.Corpus})
    def post(self, request: Request, project: str) -> Response:
        """Make an empty corpus."""
        corpus = corpora.create(self.seat.project, by=self.user, **self.given(shapes.NewCorpus))
        return Response(shapes.Corpus(corpus).data, 201)


class CorpusEndpoint(AdminEndpoint):
    def corpus(self, corpus_id: int) -> Corpus:
        return get_object_or_404(self.seat.project.corpora.all(), pk=corpus_id)


class OneCorpus(CorpusEndpoint):
    @extend_schema(responses=shapes.Corpus)
    def get(self, request: Request, project: str, corpus_id: int) -> Response:
        """Read a corpus's settings and size."""
        return Response(shapes.Corpus(self.corpus(corpus_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, corpus_id: int) -> Response:
        """Erase a corpus for good. Claims keep the passages that they cite."""
        corpora.remove(self.corpus(corpus_id), by=self.user)
        return Response(status=204)


class CorpusChanges(CorpusEndpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(responses=shapes.CorpusChange(many=True))
    def get(self, request: Request, project: str, corpus_id: int) -> Response:
        """List the files added and the documents removed, with their progress."""
        return self.listing(self.corpus(corpus_id).changes.select_related("job"), shapes.CorpusChange)

    @extend_schema(request=NewUpload, responses={201: shapes.CorpusChange})
    def post(self, request: Request, project: str, corpus_id: int) -> Response:
        """Queue a file of documents. Each replaces any with the same id."""
        (change,) = corpora.upload(self.corpus(corpus_id), [self.given(NewUpload)["file"]], self.seat)
        return Response(shapes.CorpusChange(change).data, 201)


class Documents(CorpusEndpoint):
    @extend_schema(parameters=[shapes.DocumentFilters], responses=shapes.Documents)
    def get(self, request: Request, project: str, corpus_id: int) -> Response:
        """List documents, newest first."""
        index, given = self.corpus(corpus_id).open(), self.given(shapes.DocumentFilters, request.query_params.dict())
        return Response(
            shapes.Documents({"results": index.documents(given["q"], given["offset"], given["limit"])}).data
        )


class RemoveDocument(CorpusEndpoint):
    @extend_schema(request=shapes.DocumentId, responses={201: shapes.CorpusChange})
    def post(self, request: Request, project: str, corpus_id: int) -> Response:
        """Queue the removal of a document."""
        change = corpora.remove_document(self.corpus(corpus_id), self.given(shapes.DocumentId)["id"], self.seat)
        return Response(shapes.CorpusChange(change).data, 201)


class Searches(Endpoint):
    access = Role.REVIEWER

    @extend_schema(request=shapes.NewSearch, responses={201: shapes.Search})
    def post(self, request: Request, project: str) -> Response:
        """Search the sources. To use a passage, revise the claim with it among the evidence."""
        search = searches.start(self.seat, priority=Priority.PROGRAM, **self.given(shapes.NewSearch))
        return Response(shapes.Search(search).data, 201)


class OneSearch(Endpoint):
    access = Role.REVIEWER

    @extend_schema(responses=shapes.Search)
    def get(self, request: Request, project: str, search_id: int) -> Response:
        """Poll this until `state` is `done`. A search is kept for a day."""
        search = get_object_or_404(self.seat.project.searches.select_related("job"), pk=search_id)
        return Response(shapes.Search(search).data)
