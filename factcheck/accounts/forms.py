from django import forms
from django.contrib.auth.forms import UserCreationForm

from factcheck.accounts.models import Role, User


class ProjectForm(forms.Form):
    name = forms.CharField(max_length=100, label="Name of the new project")


class RolesForm(forms.Form):
    roles = forms.MultipleChoiceField(choices=Role.choices, required=False)


class InvitationForm(forms.Form):
    invitee = forms.CharField(max_length=150, label="Who is it for?")
    roles = forms.MultipleChoiceField(
        choices=Role.choices, initial=[Role.REVIEWER], widget=forms.CheckboxSelectMultiple
    )


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is the token for?")


class JoinForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "name"]
        labels = {"name": "Your name, as colleagues will see it"}
        help_texts = {"username": ""}
