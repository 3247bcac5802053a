from django import forms

from annotation.models import Rules
from annotation.questions.labelling import Fault
from factcheck.claims.forms import number_field


class AnswerForm(forms.Form):
    turn = number_field()


class RatingForm(AnswerForm):
    value = forms.CharField(required=False)
    reasons = forms.MultipleChoiceField(choices=Fault.choices, required=False)
    wording = forms.CharField(required=False)


class RulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Rules
        fields = ["labels_per_question", "retrain_after"]


class EvaluationForm(forms.Form):
    file = forms.FileField(label="Labelled claim file (optional)", required=False)
