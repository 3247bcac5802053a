"""The limits on a fact-check's texts are those of `publishing.content`."""

from rest_framework import serializers as s

from factcheck.api.serializers.base import Shape, maybe_text, whole_number
from publishing import models
from publishing.content import MOST_SOURCES
from publishing.outlets import MOST_RATINGS


def optional_text(help_text: str | None = None) -> s.CharField:
    return s.CharField(default="", allow_blank=True, help_text=help_text)


class Outlet(Shape):
    name = s.CharField(help_text="The publisher, as readers see it.")
    website = optional_text()
    scale = s.ListField(child=s.CharField(), max_length=MOST_RATINGS, help_text="Ratings, from worst to best.")
    other_ratings = s.ListField(child=s.CharField(), max_length=MOST_RATINGS, default=list)
    needs_approval = s.BooleanField(help_text="By someone other than whoever saved the draft.")


class CitedSource(Shape):
    cited = s.BooleanField(default=False, help_text="Readers see only the sources that are cited.")
    title = optional_text()
    publisher = optional_text()
    date = s.DateField(default=None, allow_null=True)
    url = optional_text()
    text = optional_text("A quotation.")
    evidence = s.IntegerField(default=None, allow_null=True, help_text="Set by the desk; send it back as it is.")


class DraftVersion(Shape):
    version = whole_number(help_text="Of the draft as you last read it; 0 before the first. If stale, 409.")


class Draft(DraftVersion):
    rating = optional_text()
    explanation = optional_text("`[2]` cites the second source.")
    headline = optional_text()
    speaker = optional_text()
    speaker_is_organisation = s.BooleanField(default=False)
    date = s.DateField(default=None, allow_null=True)
    url = optional_text("Where the claim appeared.")
    sources = s.ListField(child=CitedSource(), max_length=MOST_SOURCES, default=list)
    what_changed = optional_text("For readers. Needed for every release after the first.")


class Publication(Draft):
    state = s.ChoiceField(models.Publication.State.choices)
    ratings = s.ListField(child=s.CharField(), help_text="To choose from.")
    has_unpublished_draft = s.BooleanField(default=False)
    follows_review = s.BooleanField(default=False, help_text="The draft reports the claim's standing decision.")
    unfinished = s.ListField(child=s.CharField(), help_text="What must be done before approving or publishing.")
    approved_by = s.ListField(child=s.CharField(), default=list)
    awaits_approval = s.BooleanField(default=False)
    preview = s.DictField(default=None, allow_null=True, help_text="The latest draft as ClaimReview.")
    public_url = maybe_text(default=None)
    notice = maybe_text(default=None, help_text="Of the public text, ready to paste.")


class ListedPublication(Shape):
    number = s.IntegerField(source="publication_id", help_text="The claim's.")
    version = s.IntegerField()
    state = s.ChoiceField(models.Publication.State.choices, source="publication.state")
    has_unpublished_draft = s.BooleanField(source="publication.has_unpublished_draft")
    follows_review = s.BooleanField()
    claim = s.CharField()
    headline = optional_text()
    rating = optional_text()


class PublicationWithdrawal(DraftVersion):
    why = s.CharField()
    is_why_public = s.BooleanField(default=False)


class NewSuggestion(Shape):
    basis = s.ChoiceField(models.Suggestion.Basis.choices)
    ruling = optional_text("For the basis `ruling`.")


class SuggestedLine(Shape):
    text = s.CharField(allow_blank=True)
    sources = s.ListField(child=s.IntegerField(), help_text="Indexes into `sentences`.")


class Suggestion(Shape):
    status = s.CharField(help_text="`none` until one is asked for, and then its job's state.")
    basis = s.ChoiceField(models.Suggestion.Basis.choices, default=None, allow_null=True)
    error = maybe_text(default=None)
    text = optional_text("The lines, joined, to edit and save as a draft's `explanation`.")
    lines = SuggestedLine(many=True, default=list)
    sentences = s.ListField(child=s.CharField(), default=list, help_text="Those that the lines were made from.")
