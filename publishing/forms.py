"""The forms only gather values. The rules are those of `content`, `drafts` and `outlets`."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from factcheck.claims.forms import VersionForm, as_typed, text_box
from factcheck.evidence.forms import date_field
from publishing.content import MOST_SOURCES, Content
from publishing.models import Suggestion


def line(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.TextInput({"dir": "auto"}))


class SourceForm(forms.Form):
    cited = forms.BooleanField(required=False)
    title = line("Title")
    publisher = line("Publisher")
    date = date_field("Published")
    url = line("Link")
    text = forms.CharField(label="Quotation (optional)", required=False, widget=text_box(3))
    evidence = forms.IntegerField(required=False, widget=forms.HiddenInput)


SourceForms = forms.formset_factory(SourceForm, extra=1, max_num=MOST_SOURCES, absolute_max=MOST_SOURCES + 1)


class DraftForm(VersionForm):
    headline = line("Headline (optional)")
    speaker = line("Who said it")
    speaker_is_organisation = forms.BooleanField(label="The speaker is an organisation", required=False)
    date = date_field("When")
    url = line("Link")
    rating = forms.CharField(required=False)
    explanation = forms.CharField(
        label="Explanation",
        help_text="Write [1] after a sentence to link it to source 1.",
        required=False,
        widget=text_box(7, **{"data-key": "w", "data-help": "Write the explanation"}),
    )
    what_changed = forms.CharField(
        label="What changed? Readers will see this as a dated correction.", required=False, widget=text_box(2)
    )

    def __init__(self, data: QueryDict | None, start: Content | None = None) -> None:
        super().__init__(data, initial=start)
        self.sources = SourceForms(data, initial=start["sources"] if start else None, prefix="sources")

    def clean(self) -> None:
        if not self.sources.is_valid():
            raise forms.ValidationError("Check the sources below.")

    @property
    def content(self) -> Content:
        return {**as_typed(self.cleaned_data), "sources": [as_typed(form.cleaned_data) for form in self.sources]}


class SuggestionForm(forms.Form):
    basis = forms.ChoiceField(choices=Suggestion.Basis.choices)
    ruling = forms.CharField(required=False)


class WithdrawalForm(VersionForm):
    why = forms.CharField(required=False)
    is_why_public = forms.BooleanField(required=False)


class LinesField(forms.CharField):
    def prepare_value(self, value: str | Sequence[str] | None) -> str | None:
        return value if value is None or isinstance(value, str) else "\n".join(value)

    def clean(self, value: Any) -> Any:
        return super().clean(value).splitlines()


class OutletForm(forms.Form):
    name = line("Publish as")
    website = line("Your website (optional)")
    scale = LinesField(label="Rating scale: one a line, from worst to best", required=False, widget=text_box(6))
    other_ratings = LinesField(label="Ratings off the scale, such as Satire", required=False, widget=text_box(3))
    needs_approval = forms.BooleanField(label="A second person must approve each text", required=False)
