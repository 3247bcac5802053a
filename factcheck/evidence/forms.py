from typing import Any

from django import forms

from factcheck.evidence.corpora import LONGEST_NAME
from factcheck.evidence.models import Corpus
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.retrieval.terms import LANGUAGES


def date_field(label: str) -> forms.DateField:
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, required=False, widget=widget, input_formats=["%Y-%m-%d"])


class SwitchesForm(forms.Form):
    wikipedia = forms.BooleanField(label="Search Wikipedia", required=False)
    contact = forms.CharField(label="Your contact address", max_length=200, required=False)
    wikipedia_language = forms.CharField(label="Wikipedia's language", max_length=20)
    allow_links = forms.BooleanField(
        label="Fetch links",
        help_text="Reviewers can give a link in place of an article or a source document. The desk fetches it, from "
        "public addresses only, so that site sees the visit.",
        required=False,
    )


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_NAME)
    language = forms.ChoiceField(choices=LANGUAGES, initial=ENGLISH)
    unit = forms.ChoiceField(label="Split into", choices=Corpus.Unit.choices)
    dense = forms.ChoiceField(
        label="Search by meaning too", choices={**dict(Corpus.Dense.choices), "auto": "If it is quick"}
    )


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in data or [None] * self.required]


class FilesForm(forms.Form):
    # An empty one is reported with the others, and holds none of them up.
    uploads = FilesField(label="Files", allow_empty_file=True)


class SearchForm(forms.Form):
    query = forms.CharField(
        label="A claim, or some words",
        max_length=MAX_CLAIM_CHARS,
        widget=forms.TextInput(attrs={"type": "search", "dir": "auto", "data-key": "/"}),
    )
    before = date_field("Published up to")
