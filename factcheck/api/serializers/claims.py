"""Claims come in through `parse_claim` and go out through `claim_rows`; their classes here describe them."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers as s

from correction.models import Decision, Reason
from factcheck.api.serializers.base import Shape, maybe_text, whole_number
from factcheck.claims.intake import Fate
from factcheck.claims.models import VERDICTS, Origin, Upload
from factcheck.claims.queue import STATUSES
from factcheck.formats.limits import MAX_CLAIM_CHARS, MAX_ID_CHARS

MOST_CLAIMS = 1_000


class Passage(Shape):
    text = s.CharField()
    title = maybe_text(required=False)
    page = maybe_text(required=False)
    line = s.IntegerField(required=False, allow_null=True)
    url = s.URLField(required=False, allow_null=True)
    publisher = maybe_text(required=False)
    date = s.DateField(required=False, allow_null=True)


@extend_schema_field(Passage)
class GivenPassage(s.JSONField):
    pass


class NewClaim(Shape):
    id = s.CharField(
        max_length=MAX_ID_CHARS, required=False, help_text="Yours. Without one, the content is the identity."
    )
    claim = s.CharField(max_length=MAX_CLAIM_CHARS)
    evidence = s.ListField(
        child=GivenPassage(),
        required=False,
        help_text="Or a string, or a list of strings. Without any, it is searched for.",
    )
    speaker = maybe_text(required=False)
    date = s.DateField(required=False, allow_null=True)
    url = s.URLField(required=False, allow_null=True)


@extend_schema_field(NewClaim)
class GivenClaim(s.Field[Any, Any, Any, Any]):
    def to_internal_value(self, data: Any) -> Any:
        return data


class NewClaims(Shape):
    claims = s.ListField(child=GivenClaim(allow_null=True), min_length=1, max_length=MOST_CLAIMS)


class Arrival(Shape):
    outcome = s.ChoiceField([fate.value for fate in Fate])
    number = s.IntegerField(allow_null=True)
    reason = maybe_text()


class Arrivals(Shape):
    results = Arrival(many=True, help_text="One for each claim sent, in order.")


class AnswerPair(Shape):
    question = s.CharField(allow_blank=True)
    claim_answer = s.CharField(allow_blank=True)
    evidence_answer = s.CharField(allow_blank=True)
    similarity = s.IntegerField()


class QuestionRating(Shape):
    question = s.CharField(allow_blank=True)
    quality = s.FloatField(allow_null=True)
    dropped = s.BooleanField()


class Claim(Shape):
    number = s.IntegerField(help_text="The desk's own, used in addresses.")
    status = s.ChoiceField(list(STATUSES))
    version = s.IntegerField(help_text="Send it back with any change.")
    error = maybe_text()
    owner = s.IntegerField(allow_null=True)
    deadline = s.DateTimeField(allow_null=True)
    id = s.CharField()
    claim = s.CharField()
    verdict = s.ChoiceField(VERDICTS, allow_null=True)
    confidence = s.FloatField(allow_null=True)
    correction = maybe_text()
    correction_verdict = s.ChoiceField(VERDICTS, allow_null=True)
    explanation = maybe_text()
    evidence = Passage(many=True)
    evidence_origin = s.ChoiceField(
        Origin.choices,
        help_text="`own`: from its article's source documents. `chosen`: found, then changed by a reviewer.",
    )
    questions = AnswerPair(many=True)
    runners_up = s.ListField(child=s.CharField())
    question_ratings = QuestionRating(many=True)
    speaker = maybe_text()
    date = s.DateField(allow_null=True)
    url = maybe_text()
    decision = s.ChoiceField(Decision.choices, allow_null=True)
    final_text = maybe_text()
    final_verdict = s.ChoiceField(VERDICTS, allow_null=True)
    final_text_verdict = s.ChoiceField(VERDICTS, allow_null=True)
    reason = s.ChoiceField(Reason.choices, allow_null=True)
    note = maybe_text()
    reviewer = maybe_text()
    reviewed_at = s.DateTimeField(allow_null=True)


class Filters(Shape):
    status = s.ChoiceField(list(STATUSES), required=False)
    verdict = s.ChoiceField(VERDICTS, required=False)
    has_correction = s.BooleanField(required=False)
    mine = s.BooleanField(required=False)
    owner = whole_number(required=False)
    upload = whole_number(required=False)
    q = s.CharField(max_length=200, required=False, allow_blank=True, help_text="Words to find, or one of your ids.")


class Version(Shape):
    version = whole_number(help_text="As you last read it. If the claim has changed since, the answer is 409.")


class Revision(Version, NewClaim):
    id = None  # type: ignore[assignment]


class Choice(Version):
    decision = s.ChoiceField(Decision.choices)
    proposal = s.IntegerField(min_value=0, max_value=100, required=False, help_text="To accept a runner-up: 1 or 2.")
    text = s.CharField(required=False, help_text="For `edited`.")
    verdict = s.ChoiceField(VERDICTS, required=False, help_text="For `overridden`; optional for `edited`.")
    reason = s.ChoiceField(Reason.choices, required=False, help_text="For `rejected`.")
    note = s.CharField(required=False, allow_blank=True)


class Undo(Version):
    why = s.CharField(default="", allow_blank=True)


class Assignment(Version):
    owner = whole_number(allow_null=True, help_text="The id of one of the project's reviewers.")
    deadline = s.DateTimeField(allow_null=True)


class Comment(Shape):
    text = s.CharField()


class HistoryEntry(Shape):
    at = s.DateTimeField()
    who = s.CharField()
    what = s.CharField()
    text = s.CharField(allow_blank=True)


class History(Shape):
    results = HistoryEntry(many=True)


class ExportOptions(Shape):
    reviewed = s.BooleanField(default=False, help_text="Leave out claims that nobody has decided.")


class NewUpload(Shape):
    file = s.FileField()


class UploadReport(s.ModelSerializer[Upload]):
    problems = s.ListField(child=s.CharField())

    class Meta:
        model = Upload
        fields = ["id", "name", "added", "skipped", "refused", "problems", "created_at"]
