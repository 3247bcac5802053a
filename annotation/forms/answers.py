"""An answer as each task's page sends it. The rules are the task's own."""

from typing import Any

from django import forms

from annotation.campaign.judging import MOST_SETS
from annotation.models.campaign import Mutation
from annotation.questions.labelling import Fault
from factcheck.claims.forms import number_field


class AnswerForm(forms.Form):
    turn = number_field()


class NominationForm(AnswerForm):
    paragraph = forms.CharField(required=False, strip=False)


class ClaimsForm(AnswerForm):
    claims = forms.CharField(required=False)

    def clean_claims(self) -> list[str]:
        return str(self.cleaned_data["claims"]).split("\n")


class MutationsForm(AnswerForm):
    def clean(self) -> dict[str, Any]:
        return {
            **self.cleaned_data,
            "mutations": {kind: self.data.get(kind, "").split("\n") for kind in Mutation.values},
        }


class JudgementForm(AnswerForm):
    value = forms.CharField(required=False)
    condition = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        """Each column of the grid is a set."""
        column = forms.CheckboxSelectMultiple().value_from_datadict
        return {
            **self.cleaned_data,
            "evidence": [column(self.data, self.files, f"set{n + 1}") for n in range(MOST_SETS)],
        }


class RatingForm(AnswerForm):
    value = forms.CharField(required=False)
    reasons = forms.MultipleChoiceField(choices=Fault.choices, required=False)
    wording = forms.CharField(required=False)
