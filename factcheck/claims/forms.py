import re
from typing import Any

from django import forms
from django.http import QueryDict

from factcheck.accounts.errors import as_sentence
from factcheck.accounts.models import User
from factcheck.claims.models import VERDICTS, Claim
from factcheck.claims.queue import STATUSES, Filters
from factcheck.evidence.forms import date_field
from factcheck.formats.claims import ClaimRow, parse_claim
from factcheck.formats.limits import MAX_PASSAGES
from factcheck.formats.problems import BadRow

LARGEST_NUMBER = 2**31 - 1


def number_field(*, required: bool = True) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=required, widget=forms.HiddenInput)


def text_box(rows: int, **attributes: object) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows, "dir": "auto", **attributes})


class PassageForm(forms.Form):
    text = forms.CharField(label="Evidence", required=False, widget=text_box(6))
    title = forms.CharField(label="Title", required=False)
    publisher = forms.CharField(label="Publisher", required=False)
    date = date_field("Published")
    url = forms.CharField(label="Link", required=False)
    page = forms.CharField(required=False, widget=forms.HiddenInput)
    line = forms.IntegerField(required=False, widget=forms.HiddenInput)


PassageForms = forms.formset_factory(PassageForm, max_num=MAX_PASSAGES, absolute_max=MAX_PASSAGES)


class ClaimForm(forms.Form):
    """A claim and its passages. The rules are `parse_claim`'s, as for files."""

    claim = forms.CharField(label="Claim", widget=text_box(2, autofocus=True))
    speaker = forms.CharField(label="Who said it", required=False)
    date = date_field("When")
    url = forms.CharField(label="Link", required=False)
    row: ClaimRow

    def __init__(self, data: QueryDict | None, claim: Claim | None = None) -> None:
        initial = {"claim": claim.text, "speaker": claim.speaker, "date": claim.date, "url": claim.url} if claim else {}
        super().__init__(data, initial=initial)
        self.passages = PassageForms(data, initial=claim.evidence if claim else None, prefix="evidence")
        self.passages.extra = 1 if claim and claim.evidence else 2  # so that one spare passage is offered

    def clean(self) -> None:
        if not self.passages.is_valid():
            raise forms.ValidationError("Check the evidence below.")
        if self.errors:
            return
        given = [form.cleaned_data for form in self.passages]
        # Emptying a passage that was there removes it; a source without any text is more likely a slip.
        kept = [p for n, p in enumerate(given) if p.get("text") or (p and n >= self.passages.initial_form_count())]
        try:
            self.row = parse_claim({**as_typed(self.cleaned_data), "evidence": list(map(as_typed, kept))})
        except BadRow as error:
            raise forms.ValidationError(as_sentence(error)) from error


def as_typed(values: dict[str, Any]) -> dict[str, Any]:
    """Browsers send each line break as CRLF."""
    return {name: re.sub("\r\n", "\n", value) if isinstance(value, str) else value for name, value in values.items()}


class UploadForm(forms.Form):
    file = forms.FileField(label="File of claims")


class VersionForm(forms.Form):
    version = number_field()


class AssignmentForm(VersionForm):
    owner = forms.ModelChoiceField(User.objects.all(), required=False)
    deadline = forms.DateTimeField(required=False)


class FilterForm(forms.Form):
    status = forms.ChoiceField(choices=[(status, status) for status in STATUSES], required=False)
    verdict = forms.ChoiceField(choices=VERDICTS, required=False)
    has_correction = forms.NullBooleanField()
    mine = forms.BooleanField(required=False)
    owner = number_field(required=False)
    upload = number_field(required=False)
    q = forms.CharField(max_length=200, required=False)


def filters_in(query: QueryDict) -> Filters:
    """A filter that makes no sense is left out."""
    form = FilterForm(query)
    form.is_valid()
    return Filters(**form.cleaned_data)
