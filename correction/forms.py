from django import forms

from correction.models import Decision, Reason
from correction.reviews import Choice
from factcheck.claims.forms import VersionForm, number_field
from factcheck.claims.models import VERDICTS
from factcheck.evidence.searches import MOST_RESULTS


class ChoiceForm(VersionForm):
    decision = forms.ChoiceField(choices=Decision.choices)
    proposal = forms.IntegerField(min_value=0, max_value=100, required=False)
    text = forms.CharField(required=False)
    verdict = forms.ChoiceField(choices=VERDICTS, required=False)
    reason = forms.ChoiceField(choices=Reason.choices, required=False)
    note = forms.CharField(required=False)

    @property
    def choice(self) -> Choice:
        return Choice(**{**self.cleaned_data, "proposal": self.cleaned_data["proposal"] or 0})


class AdditionForm(VersionForm):
    search = number_field()
    passages = forms.TypedMultipleChoiceField(choices=[(n, n) for n in range(MOST_RESULTS)], coerce=int, required=False)


class RemovalForm(VersionForm):
    passage = number_field()
