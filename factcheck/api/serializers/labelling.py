from rest_framework import serializers as s

from annotation import models
from annotation.questions.labelling import VALUES, Fault
from factcheck.api.serializers.base import Shape, whole_number


class Handed(Shape):
    item = s.IntegerField()
    turn = s.IntegerField(help_text="Send it back with the answer.")
    subject = s.JSONField(help_text="What the task shows; the manual lists its keys.")


class Next(Shape):
    next = Handed(allow_null=True, help_text="Reserved for you for ten minutes. Null if nothing is left.")


class Answered(Next):
    label_id = s.IntegerField(help_text="To undo it by.")


class Answer(Shape):
    turn = whole_number()


class Rating(Answer):
    value = s.ChoiceField(list(VALUES))
    reasons = s.ListField(child=s.ChoiceField(Fault.choices), default=list)
    wording = s.CharField(allow_blank=True, default="")


class GivenLabel(s.ModelSerializer[models.Label]):
    annotator = s.CharField(source="annotator.username")

    class Meta:
        model = models.Label
        fields = ["id", "annotator", "value", "details", "created_at", "withdrawn_at", "withdrawn_why"]


class Item(s.ModelSerializer[models.Item]):
    state = s.CharField(help_text=", ".join(models.Item.State.values))
    labels = GivenLabel(source="given", many=True)

    class Meta:
        model = models.Item
        fields = ["id", "task", "state", "outcome", "wanted", "labels"]


class ItemDetail(Item):
    subject = s.JSONField()

    class Meta(Item.Meta):
        fields = [*Item.Meta.fields, "subject"]


class ItemFilters(Shape):
    state = s.ChoiceField(models.Item.State.choices, default=models.Item.State.CONFLICT)


class Ruling(Shape):
    value = s.CharField()
    note = s.CharField(allow_blank=True, default="")


class Withdrawal(Shape):
    why = s.CharField(allow_blank=True, default="")


class Rules(s.ModelSerializer[models.Rules]):
    class Meta:
        model = models.Rules
        exclude = ["project"]
