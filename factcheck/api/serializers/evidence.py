from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from factcheck.api.serializers.base import Shape, maybe_text
from factcheck.api.serializers.claims import Passage
from factcheck.claims.models import VERDICTS
from factcheck.evidence import models, searches
from factcheck.evidence.corpora import LONGEST_NAME
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.jobs.models import Job
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.retrieval.terms import LANGUAGES

LANGUAGE_CODES = list(LANGUAGES)


class Switches(Shape):
    wikipedia = s.BooleanField(help_text="If true, words from claims and searches leave the machine.")
    wikipedia_language = s.CharField(max_length=20, default=ENGLISH)
    contact = s.CharField(max_length=200, allow_blank=True, default="", help_text="An email or web address.")
    allow_links = s.BooleanField()


class NewCorpus(Shape):
    name = s.CharField(max_length=LONGEST_NAME)
    language = s.ChoiceField(LANGUAGE_CODES, default=ENGLISH)
    unit = s.ChoiceField(models.Corpus.Unit.choices, default=models.Corpus.Unit.SENTENCE.value)
    dense = s.ChoiceField(models.Corpus.Dense.choices, default=models.Corpus.Dense.AUTO.value)


class Corpus(NewCorpus):
    id = s.IntegerField()
    documents = s.IntegerField(source="open.document_count")
    passages = s.IntegerField(source="open.passage_count")
    is_dense = s.BooleanField(source="open.is_dense")


class CorpusChange(s.ModelSerializer[models.Change]):
    state = s.ChoiceField(Job.State.choices, source="job.state", default=Job.State.DONE.value)
    progress = s.CharField(source="job.progress", default="", allow_blank=True)
    error = s.CharField(source="job.error", default="", allow_blank=True)
    problems = s.ListField(child=s.CharField())

    class Meta:
        model = models.Change
        fields = [
            *("id", "name", "removes", "job", "state", "progress", "error"),
            *("added", "replaced", "unchanged", "refused", "problems", "created_at"),
        ]


class DocumentId(Shape):
    id = s.CharField(max_length=1_000, trim_whitespace=False)


class DocumentFilters(Shape):
    q = s.CharField(max_length=200, default="", allow_blank=True, help_text="Words of a title or an id.")
    offset = s.IntegerField(min_value=0, max_value=2**31 - 1, default=0)
    limit = s.IntegerField(min_value=1, max_value=500, default=100)


class Document(Shape):
    id = s.CharField(source="first.page")
    title = s.CharField(source="first.title", allow_blank=True)
    url = maybe_text(source="first.url")
    publisher = maybe_text(source="first.publisher")
    date = s.DateField(source="first.date", allow_null=True)
    passages = s.IntegerField()


class Documents(Shape):
    results = Document(many=True)


class NewSearch(Shape):
    query = s.CharField(max_length=MAX_CLAIM_CHARS)
    before = s.DateField(allow_null=True, default=None, help_text="The last day that counts. Undated passages stay.")
    claim = s.CharField(max_length=MAX_CLAIM_CHARS, default="", help_text="What stances are towards; else the query.")


class Finding(Shape):
    passage = Passage()
    stance = s.ChoiceField(VERDICTS, allow_null=True)
    confidence = s.FloatField(allow_null=True)


class Search(NewSearch):
    id = s.IntegerField(source="pk")
    state = s.ChoiceField(Job.State.choices, source="job.state")
    error = s.CharField(source="job.error", allow_blank=True)
    trouble = s.CharField(allow_blank=True, help_text="With a source that could not be asked.")
    results = s.SerializerMethodField(help_text="Until it is done: matches by words alone, with no stance.")

    @extend_schema_field(Finding(many=True))
    def get_results(self, search: models.Search) -> object:
        return Finding(searches.findings(search), many=True).data
