from django import forms
from django.contrib.auth.forms import UserCreationForm

from factcheck.accounts import languages
from factcheck.accounts.invitations import MOST_PLACES
from factcheck.accounts.models import Role, User
from factcheck.nlp.config import ENGLISH


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=languages.choices, initial=ENGLISH, label="Language of the claims")


class ProjectForm(LanguageForm):
    name = forms.CharField(max_length=100, label="Name of the new project")
    field_order = ["name"]


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(choices=Role.choices, required=False)


class InvitationForm(forms.Form):
    invitee = forms.CharField(
        label="Who is it for?",
        help_text="One name a line gives a link for each.",
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    roles = forms.MultipleChoiceField(
        choices=Role.choices, initial=[Role.REVIEWER], widget=forms.CheckboxSelectMultiple
    )
    places = forms.IntegerField(
        label="People who may join by each link", min_value=1, max_value=MOST_PLACES, initial=1, required=False
    )

    def clean_invitee(self) -> list[str]:
        """Rows pasted from a spreadsheet have tabs between their cells."""
        names = [name for line in self.cleaned_data["invitee"].splitlines() if (name := " ".join(line.split()))]
        if len(names) > MOST_PLACES or any(len(name) > 150 for name in names):
            raise forms.ValidationError(f"Give at most {MOST_PLACES:,} names, one a line, of up to 150 characters.")
        return names


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is the token for?")


class JoinForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "name"]
        labels = {"name": "Your name, as colleagues will see it"}
        help_texts = {"username": ""}
