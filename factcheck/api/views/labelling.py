from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import models
from annotation.labelling import adjudication, assignment, rules, statistics
from annotation.tasks import WORK, Work, work_named
from factcheck.accounts.models import Role
from factcheck.api.serializers import labelling as shapes
from factcheck.api.views.base import Endpoint
from factcheck.api.views.projects import AdminEndpoint


class AnnotatorEndpoint(Endpoint):
    access = Role.ANNOTATOR

    def with_next(self, work: Work, **more: Any) -> Response:
        held = work.next_for(self.seat)
        return Response(
            {**more, "next": held and {"item": held.item_id, "turn": held.turn, "subject": work.shown(held.item)}}
        )

    def answer(self, task: str, item: int, shape: type[shapes.Answer]) -> Response:
        assignment.find(self.seat, task, item)
        return self.with_next(WORK[task], label_id=WORK[task].answer(self.seat, item, **self.given(shape)).pk)


class NextItem(AnnotatorEndpoint):
    @extend_schema(request=None, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str) -> Response:
        """Get the item that you hold, or reserve another."""
        return self.with_next(work_named(task))


class RateQuestion(AnnotatorEndpoint):
    @extend_schema(request=shapes.Rating, responses=shapes.Answered)
    def post(self, request: Request, project: str, item: int) -> Response:
        """Label a question, and get the next."""
        return self.answer(models.Task.QUESTION, item, shapes.Rating)


class SkipItem(AnnotatorEndpoint):
    @extend_schema(request=None, responses=shapes.Next)
    def post(self, request: Request, project: str, task: str, item: int) -> Response:
        """Pass over an item, and get the next."""
        assignment.skip(self.seat, work_named(task).task, item)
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
        return Response(asdict(statistics.agreement_of(statistics.given(self.seat.project, work_named(task).task))))


class Items(AdminEndpoint):
    @extend_schema(parameters=[shapes.ItemFilters], responses=shapes.Item(many=True))
    def get(self, request: Request, project: str, task: str) -> Response:
        """List items with their labels; by default, those in conflict."""
        filters = self.given(shapes.ItemFilters, request.query_params.dict())
        items = self.seat.project.items.filter(task=work_named(task).task, **filters)
        return self.listing(adjudication.with_records(items), shapes.Item)


class OneItem(AdminEndpoint):
    @extend_schema(responses=shapes.ItemDetail)
    def get(self, request: Request, project: str, item: int) -> Response:
        """An item with its labels and what the annotators saw."""
        found: Any = adjudication.open_for(self.seat, item)
        found.subject = WORK[found.task].shown(found)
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
    @extend_schema(request=shapes.Withdrawal, responses={204: None})
    def put(self, request: Request, project: str, item: int, label: int) -> Response:
        """Withdraw someone's label, with a reason."""
        adjudication.withdraw(self.seat, adjudication.open_for(self.seat, item), label, **self.given(shapes.Withdrawal))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, item: int, label: int) -> Response:
        """Reinstate a withdrawn label."""
        adjudication.reinstate(self.seat, adjudication.open_for(self.seat, item), label)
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
