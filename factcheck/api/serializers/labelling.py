from rest_framework import serializers as s

from annotation import models
from annotation.campaign import judging
from annotation.labelling.guides import LONGEST_INSTRUCTIONS, LONGEST_RULE
from annotation.labelling.statistics import LISTS
from annotation.models.campaign import Mutation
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


class Nomination(Answer):
    paragraph = s.CharField(trim_whitespace=False, help_text="Its key.")


class Extraction(Answer):
    claims = s.ListField(child=s.CharField(allow_blank=True), max_length=100)


class Mutations(Answer):
    mutations = s.DictField(
        child=s.ListField(child=s.CharField(allow_blank=True), max_length=100),
        help_text=f"Claims by kind: {', '.join(Mutation.values)}.",
    )


class Judgement(Answer):
    value = s.CharField(help_text=", ".join(judging.VALUES))
    evidence = s.ListField(
        child=s.ListField(child=s.CharField(trim_whitespace=False), max_length=100),
        max_length=100,
        default=list,
        help_text="Sets of passages, by their keys.",
    )
    condition = s.CharField(allow_blank=True, default="")


class MorePassages(Shape):
    q = s.CharField(source="words", allow_blank=True, default="", help_text="Words to search the corpora for.")
    around = s.CharField(allow_blank=True, default="", trim_whitespace=False, help_text="A key, to get its context.")


class Guide(Shape):
    golden_rules = s.ListField(child=s.CharField(allow_blank=True, max_length=LONGEST_RULE), min_length=3, max_length=3)
    instructions = s.CharField(allow_blank=True, max_length=LONGEST_INSTRUCTIONS)


class Rating(Answer):
    value = s.ChoiceField(list(VALUES))
    reasons = s.ListField(child=s.ChoiceField(Fault.choices), default=list)
    wording = s.CharField(allow_blank=True, default="")


class GivenLabel(s.ModelSerializer[models.Label]):
    annotator = s.SerializerMethodField()

    class Meta:
        model = models.Label
        fields = ["id", "annotator", "value", "details", "created_at", "withdrawn_at", "withdrawn_why"]

    def get_annotator(self, label: models.Label) -> str:
        return label.annotator.username if label.annotator else label.outsider


class Item(s.ModelSerializer[models.Item]):
    state = s.CharField(help_text=", ".join(models.Item.State.values))
    hold = s.CharField(allow_blank=True, help_text=", ".join(models.Item.Hold.values))
    labels = GivenLabel(source="given", many=True)

    class Meta:
        model = models.Item
        fields = ["id", "task", "state", "outcome", "wanted", "hold", "is_gold", "labels"]


class Event(Shape):
    act = s.CharField(default="flagged")
    by = s.CharField(source="by.username")
    why = s.CharField(allow_blank=True)
    created_at = s.DateTimeField()


class ItemDetail(Item):
    subject = s.JSONField()
    history = Event(many=True, help_text="Its flags and repairs.")

    class Meta(Item.Meta):
        fields = [*Item.Meta.fields, "subject", "history"]


class ItemFilters(Shape):
    state = s.ChoiceField(list(LISTS), default=models.Item.State.CONFLICT)


class Ruling(Shape):
    value = s.CharField()
    note = s.CharField(allow_blank=True, default="")


class Why(Shape):
    why = s.CharField(allow_blank=True, default="")


class Repair(Why):
    act = s.ChoiceField(models.Repair.Act.choices)
    text = s.CharField(allow_blank=True, default="", help_text="The new wording.")


class Rules(s.ModelSerializer[models.Rules]):
    class Meta:
        model = models.Rules
        exclude = ["project", "guides"]
