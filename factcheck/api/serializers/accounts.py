from rest_framework import serializers as s

from factcheck.accounts import languages, models
from factcheck.accounts.invitations import MOST_PLACES
from factcheck.api.serializers.base import Shape, maybe_text


def role_list(*, allow_empty: bool = True) -> s.ListField:
    return s.ListField(child=s.ChoiceField(models.Role.choices), allow_empty=allow_empty, max_length=10)


class Person(Shape):
    id = s.IntegerField()
    username = s.CharField()
    name = s.CharField(allow_blank=True)


class Project(Shape):
    slug = s.CharField(read_only=True)
    name = s.CharField(max_length=100)
    language = s.ChoiceField(languages.CHOICES, required=False)


class Language(Shape):
    language = s.ChoiceField(languages.CHOICES)


class Me(Shape):
    user = Person()
    projects = Project(many=True)


class Confirmation(Shape):
    confirmation = s.CharField(help_text="The project's slug.")


class Roles(Shape):
    roles = role_list()


class Member(Person, Roles):
    pass


class Invitation(Shape):
    id = s.IntegerField(read_only=True)
    invitee = s.CharField(max_length=150)
    roles = role_list(allow_empty=False)
    places = s.IntegerField(min_value=1, max_value=MOST_PLACES, default=1, help_text="How many people may join by it.")
    expires_at = s.DateTimeField(read_only=True)


class Link(Shape):
    link = s.CharField(help_text="It is not shown again.")


class AuditEvent(Shape):
    at = s.DateTimeField()
    actor = maybe_text(source="actor.username", default=None)
    action = s.CharField()
    claim = s.IntegerField(allow_null=True)
    detail = s.CharField(allow_blank=True)


class Token(s.ModelSerializer[models.Token]):
    class Meta:
        model = models.Token
        fields = ["id", "name", "created_at", "used_at"]


class Standing(Shape):
    is_active = s.BooleanField()
    is_site_admin = s.BooleanField(source="is_superuser")


class Account(Person, Standing):
    pass
