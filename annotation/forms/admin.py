import re
from typing import Any

from django import forms

from annotation.datasets.options import FORMATS, Options
from annotation.labelling.guides import LONGEST_INSTRUCTIONS, LONGEST_RULE
from annotation.labelling.resolution import Rule
from annotation.models import Rules, Task
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.claims.forms import number_field, text_box


class QuestionRulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Rules
        fields = ["labels_per_question", "retrain_after"]


class CampaignRulesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Rules
        fields = ["labels_per_claim", "gold_percent", *(f"quota_{task}" for task in Task.values)]


class WaveForm(forms.Form):
    number = number_field()
    name = forms.CharField(label="Name (optional)", max_length=100, required=False)
    deadline = forms.DateTimeField(widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"))


class GuideForm(forms.Form):
    first = forms.CharField(label="First golden rule", max_length=LONGEST_RULE, required=False)
    second = forms.CharField(label="Second golden rule", max_length=LONGEST_RULE, required=False)
    third = forms.CharField(label="Third golden rule", max_length=LONGEST_RULE, required=False)
    instructions = forms.CharField(max_length=LONGEST_INSTRUCTIONS, required=False, widget=text_box(14))


class SendingForm(forms.Form):
    claim = number_field(required=False)
    upload = number_field(required=False)
    reviewed = forms.BooleanField(required=False)


class EvaluationForm(forms.Form):
    file = forms.FileField(label="Labelled claim file (optional)", required=False)


class LabelFileForm(forms.Form):
    file = forms.FileField(label="File of labels")


class ExportForm(forms.Form):
    """Anything left out of the address has its default."""

    format = forms.ChoiceField(choices=FORMATS.items())
    evidence = forms.ChoiceField(label="FCheck's evidence", choices={"ids": "Passage ids", "text": "Text"}.items())
    conflicts = forms.ChoiceField(
        label="Unsettled conflicts",
        choices=[(Rule.UNANIMOUS.value, "Hold them back"), (Rule.MAJORITY.value, "Take a strict majority")],
    )
    splits = forms.ChoiceField(choices={"": "None", "stratified": "Stratified", "uniform": "Label-uniform"}.items())
    shares = forms.RegexField(r"^\d{1,3}(\D+\d{1,3}){2}$", label="Train, dev, test (%)", initial="80, 10, 10")
    seed = forms.IntegerField(initial=0)
    waves = forms.TypedMultipleChoiceField(coerce=int, label="Only these waves", widget=forms.CheckboxSelectMultiple)
    shuffle = forms.BooleanField(label="Shuffle the rows")
    simulate_nei = forms.BooleanField(label="Simulate evidence for Not enough info")
    double_conditions = forms.BooleanField(label="Give conditional labels twice")
    card = forms.BooleanField(label="Add a dataset card (splits always have one)")
    credit = forms.CharField(label="Credit and licence, for the card")
    options: Options

    def __init__(self, data: Any, project: Project) -> None:
        super().__init__(data)
        waves = [(wave.number, str(wave)) for wave in project.waves.order_by("number")]
        self.fields["waves"].choices = [(0, "Before any wave"), *waves]  # type: ignore[attr-defined]
        for name, field in self.fields.items():
            field.required = name == "format"

    def clean_shares(self) -> list[int]:
        return [int(share) for share in re.findall(r"\d+", self.cleaned_data["shares"])]

    def clean(self) -> None:
        try:
            if not self.errors:
                self.options = Options(**{name: value for name, value in self.cleaned_data.items() if value})
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
