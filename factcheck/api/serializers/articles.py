from rest_framework import serializers as s

from factcheck.api.serializers.base import Shape, maybe_text, whole_number
from factcheck.api.serializers.claims import Claim
from factcheck.articles.intake import MAX_ARTICLE_CHARS, MAX_SOURCES
from factcheck.claims.models import VERDICTS
from factcheck.claims.queue import STATUSES
from factcheck.matching.models import FactCheckFile

OFFSETS = "In code points of `text`."


class NewArticle(Shape):
    text = s.CharField(required=False, trim_whitespace=False, help_text=f"Up to {MAX_ARTICLE_CHARS:,} characters.")
    file = s.FileField(required=False, help_text="In place of `text`, in a multipart request.")
    link = s.CharField(required=False, help_text="In place of `text`, once an admin allows links.")
    title = s.CharField(required=False, allow_blank=True)
    date = s.DateField(required=False, allow_null=True, help_text="Nothing later is taken from the project's sources.")
    source_texts = s.ListField(child=s.CharField(), required=False, max_length=MAX_SOURCES)
    source_files = s.ListField(child=s.FileField(), required=False, max_length=MAX_SOURCES)
    source_links = s.ListField(child=s.CharField(), required=False, max_length=MAX_SOURCES)


class Stretch(Shape):
    start = whole_number(help_text=OFFSETS)
    end = whole_number()


class NewMark(Stretch):
    wording = s.CharField(required=False, help_text="The claim as it stands alone. By default the desk words it.")


class Sentence(Stretch):
    score = s.FloatField(help_text="How likely it is to state a fact.")
    unclear = s.CharField(allow_blank=True, help_text="The pronoun that kept it from being checked.")


class Edit(Stretch):
    text = s.CharField(allow_blank=True, trim_whitespace=False)


class Mark(Stretch):
    status = s.ChoiceField(list(STATUSES))
    claim = Claim(allow_null=True, help_text="Null until it is submitted. Decide on it as on any other claim.")
    edits = Edit(many=True, help_text="What its correction, proposed or decided, changes in `text`.")


class ArticleSummary(Shape):
    number = s.IntegerField(source="pk")
    title = s.CharField(source="name")
    url = maybe_text()
    date = s.DateField(allow_null=True)
    created_at = s.DateTimeField()


class Article(ArticleSummary):
    status = s.ChoiceField(["reading", "checking", "checked", "stopped"])
    error = maybe_text()
    text = s.CharField(trim_whitespace=False)
    corrected_text = s.CharField(trim_whitespace=False, help_text="With the corrections that reviewers have adopted.")
    sources = s.ListField(child=s.CharField())
    sentences = Sentence(many=True)
    marks = Mark(many=True)


class Precedent(Shape):
    claim = s.CharField()
    difference = maybe_text(help_text="Why it is another claim, however alike. Null if it says the same.")
    number = s.IntegerField(allow_null=True, help_text="Of a claim that was reviewed here.")
    verdict = s.ChoiceField(VERDICTS, allow_null=True)
    correction = maybe_text()
    rating = maybe_text(help_text="Of a published fact-check, in its own words.")
    title = maybe_text()
    url = maybe_text()
    publisher = maybe_text()
    speaker = maybe_text()
    date = s.DateField(allow_null=True)


class CheckedBefore(Shape):
    status = s.ChoiceField(["searching", "done", "failed"])
    results = Precedent(many=True)


class FactCheckReport(s.ModelSerializer[FactCheckFile]):
    problems = s.ListField(child=s.CharField())

    class Meta:
        model = FactCheckFile
        fields = ["id", "name", "added", "updated", "skipped", "refused", "problems", "created_at"]
