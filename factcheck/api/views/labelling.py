from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import models
from annotation.campaign import citing, upkeep
from annotation.labelling import adjudication, assignment, rules, statistics, waves
from annotation.tasks import SUMMARIES, WORK, Work, work_named
from factcheck.accounts.models import Role
from factcheck.api.serializers import labelling as shapes
from factcheck.api.serializers.campaign import Wave
from factcheck.api.views.base import Endpoint
from factcheck.api.views.projects import AdminEndpoint


class AnnotatorEndpoint(Endpoint):
    access = Role.ANNOTATOR

    def with_next(self, work: Work, **more: Any) -> Response:
        held = work.next_for(self.seat, models.Rules.of(self.seat.project.pk))
        handed = held and {"item": held.item_id, "turn": held.turn, "subject": work.shown(held.item_id, self.user)}
        return Response({**more, "next": handed})

    def handed(self, task: str, item: int) -> models.Assignment:
        return assignment.find(self.seat, work_named(task).task, item)


def answering(task: models.Task, shape: type[shapes.Answer]) -> type[AnnotatorEndpoint]:
    """Each task has an address of its own, so that the schema can give its answer's shape."""

    @extend_schema(request=shape, responses=shapes.Answered, description=f"{WORK[task].about} Then get the next item.")
    def post(self: AnnotatorEndpoint, request: Request, project: str, item: int) -> Response:
        label = WORK[task].answer(self.seat, self.handed(task, item), **self.given(shape))
        return self.with_next(WORK[task], label_id=label.pk)

    return type(f"Answer{task.title()}", (AnnotatorEndpoint,), {"post": post, "__module__": __name__})


ANSWERS = {
    task: answering(task, shape)
    for task, shape in {
        models.Task.NOMINATE: shapes.Nomination,
        models.Task.EXTRACT: shapes.Extraction,
        models.Task.MUTATE: shapes.Mutations,
        models.Task.OWN: shapes.Judgement,
        models.Task.CLAIM: shapes.Judgement,
        models.Task.QUESTION: shapes.Rating,
    }.items()
}


class Progress(AnnotatorEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str) -> Response:
        """The current wave and, for each task, your progress, the quota and the guide."""
        wave, settings = waves.current(self.seat.project), models.Rules.of(self.seat.project.pk)
        tasks = {
            task: {"done": done, "quota": settings.quota(task), **rules.guide(settings, task)._asdict()}
            for task, done in waves.progress(self.seat, wave).items()
        }
        return Response({"wave": wave and Wave(wave).data, "tasks": tasks})


class NextItem(AnnotatorEndpoint):
    @extend_schema(request=None, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str) -> Response:
        """Get the item that you hold, or reserve another."""
        return self.with_next(work_named(task))


class MorePassages(AnnotatorEndpoint):
    @extend_schema(parameters=[shapes.MorePassages], responses=dict)
    def get(self, request: Request, project: str, task: str, item: int) -> Response:
        """Search for passages that are no newer than your item, or get one's context."""
        self.handed(task, item)
        asked = self.given(shapes.MorePassages, request.query_params.dict())
        return Response({"passages": citing.more(self.seat.project, item, **asked)})


class FlagItem(AnnotatorEndpoint):
    @extend_schema(request=shapes.Why, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str, item: int) -> Response:
        """Take a faulty claim out of circulation, and get the next."""
        upkeep.flag(self.seat, self.handed(task, item), **self.given(shapes.Why))
        return self.with_next(WORK[task])


class SkipItem(AnnotatorEndpoint):
    @extend_schema(request=None, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str, item: int) -> Response:
        """Pass over an item, and get the next."""
        assignment.skip(self.seat, self.handed(task, item))
        return self.with_next(WORK[task])


class SkippedItems(AnnotatorEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, task: str) -> Response:
        """Be offered the items that you skipped again."""
        assignment.bring_back_skipped(self.seat, work_named(task).task)
        return Response(status=204)


class UndoLabel(AnnotatorEndpoint):
    @extend_schema(request=None, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str, label: int) -> Response:
        """Take back a label of yours. Its item comes back to you."""
        assignment.undo(self.seat, work_named(task).task, label)
        return self.with_next(WORK[task])


class Agreement(AdminEndpoint):
    @extend_schema(responses=dict)
    def get(self, request: Request, project: str, task: str) -> Response:
        """The same figures as `factcheck agreement --json`."""
        return Response(asdict(statistics.agreement_of(self.seat.project, work_named(task, SUMMARIES).task)))


class Items(AdminEndpoint):
    @extend_schema(parameters=[shapes.ItemFilters], responses=shapes.Item(many=True))
    def get(self, request: Request, project: str, task: str) -> Response:
        """List items with their labels; by default, those in conflict."""
        filters = self.given(shapes.ItemFilters, request.query_params.dict())
        items = statistics.listed(self.seat.project, work_named(task, SUMMARIES).task, filters["state"])
        return self.listing(adjudication.with_records(items), shapes.Item)


class OneItem(AdminEndpoint):
    @extend_schema(responses=shapes.ItemDetail)
    def get(self, request: Request, project: str, item: int) -> Response:
        """An item with its labels and what the annotators saw."""
        found: Any = adjudication.open_for(self.seat, item)
        found.subject, found.history = WORK[found.task].shown(found.pk, self.user), upkeep.history(found)
        return Response(shapes.ItemDetail(found).data)


class Adjudication(AdminEndpoint):
    @extend_schema(request=shapes.Ruling, responses={204: None})
    def put(self, request: Request, project: str, item: int) -> Response:
        """Settle an item."""
        found = adjudication.open_for(self.seat, item)
        adjudication.adjudicate(self.seat, found, allowed=WORK[found.task].values, **self.given(shapes.Ruling))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, item: int) -> Response:
        """Reopen a settled item."""
        adjudication.reopen(self.seat, adjudication.open_for(self.seat, item), "")
        return Response(status=204)


class LabelWithdrawal(AdminEndpoint):
    @extend_schema(request=shapes.Why, responses={204: None})
    def put(self, request: Request, project: str, item: int, label: int) -> Response:
        """Withdraw someone's label, with a reason."""
        adjudication.withdraw(self.seat, adjudication.open_for(self.seat, item), label, **self.given(shapes.Why))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, item: int, label: int) -> Response:
        """Reinstate a withdrawn label."""
        adjudication.reinstate(self.seat, adjudication.open_for(self.seat, item), label)
        return Response(status=204)


class RepairItem(AdminEndpoint):
    @extend_schema(request=shapes.Repair, responses={204: None})
    def post(self, request: Request, project: str, item: int) -> Response:
        """Reword, restore or drop a claim, which ends any flag on it."""
        upkeep.repair(self.seat, adjudication.open_for(self.seat, item), **self.given(shapes.Repair))
        return Response(status=204)


class Gold(AdminEndpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, project: str, item: int) -> Response:
        """Score annotators against this claim's label."""
        upkeep.set_gold(self.seat, adjudication.open_for(self.seat, item), True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, item: int) -> Response:
        """Make it an ordinary claim again."""
        upkeep.set_gold(self.seat, adjudication.open_for(self.seat, item), False)
        return Response(status=204)


class TaskGuide(AdminEndpoint):
    @extend_schema(request=shapes.Guide, responses={204: None})
    def put(self, request: Request, project: str, task: str) -> Response:
        """Rewrite a task's golden rules and instructions. What is left empty goes back to the default."""
        rules.rewrite_guide(self.seat, work_named(task).task.value, **self.given(shapes.Guide))
        return Response(status=204)


class LabellingRules(AdminEndpoint):
    @extend_schema(responses=shapes.Rules)
    def get(self, request: Request, project: str) -> Response:
        """The project's settings for labelling."""
        return Response(shapes.Rules(models.Rules.of(self.seat.project.pk)).data)

    @extend_schema(request=shapes.Rules, responses=shapes.Rules)
    def put(self, request: Request, project: str) -> Response:
        """Change the settings that are given."""
        rules.change(self.seat, **self.given(shapes.Rules))
        return self.get(request, project)
