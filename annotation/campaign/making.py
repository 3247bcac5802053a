"""New items for the campaign's tasks."""

from collections.abc import Sequence
from random import random
from secrets import token_hex
from typing import Any

from annotation.labelling import waves
from annotation.labelling.tally import conclude
from annotation.models import Item, Label, Purpose, Scope, Statement, Task
from factcheck.accounts.models import Project
from factcheck.formats.jsonl import number_for
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Priority

GATHER, JUDGE = "gather_scope", "judge_statement"


def new_reference() -> str:
    """Long and random, so that it never meets an imported id."""
    return str(number_for(token_hex()))


def condition_reference(of: str, condition: str, lane: int = Item.Lane.MAIN) -> str:
    """People who state the same condition of a claim share it."""
    return str(number_for([of, condition, int(lane)]))


def new_item(project: Project, task: Task, *, wave: int, wanted: int = 1, **fields: Any) -> Item:
    """Unsaved. A claim of the current wave goes ahead of older ones."""
    draw = random() + waves.BOOST * (task == Task.CLAIM and wave > 0)
    item = Item(project=project, task=task, wave=wave, wanted=wanted, draw=draw, **fields)
    conclude(item, [])
    return item


def offspring(label: Label, project: Project, task: Task, **fields: Any) -> Item:
    lane = Item.Lane.PRACTICE if label.purpose == Purpose.PRACTICE else Item.Lane.MAIN
    return new_item(project, task, wave=label.wave, origin=label, author_id=label.annotator_id, lane=lane, **fields)


def kin(parent: Statement, text: str, **fields: Any) -> Statement:
    """Unsaved. It stays in its parent's split, and is purged with it."""
    inherited = {
        name: getattr(parent, name) for name in ("project_id", "date", "source", "article", "claim_id", "file_id")
    }
    return Statement(**{**inherited, "reference": new_reference(), "text": text, **fields})


def add(project: Project, scopes: Sequence[Scope], priority: Priority = Priority.PROGRAM) -> None:
    """Save scopes with their unsaved items and statements."""
    items = [scope.item for scope in scopes]
    Statement.objects.bulk_create(item.statement for item in items if item.statement)
    for item in items:
        item.mutation = item.statement.mutation if item.statement else ""
    prepare(project, scopes, priority)
    Item.objects.bulk_create(items)
    Scope.objects.bulk_create(scopes)


def prepare(project: Project, scopes: Sequence[Scope], priority: Priority) -> None:
    """Where there is a corpus to search, hold the items back until a job has filled their scopes."""
    wanting = [scope for scope in scopes if scope.item.task in (Task.EXTRACT, Task.CLAIM)]
    if not (wanting and project.corpora.exists()):
        return
    jobs = queueing.enqueue(kind=GATHER, queue=Queue.SEARCH, project=project, priority=priority, count=len(wanting))
    for scope, job in zip(wanting, jobs, strict=True):
        scope.job, scope.item.hold, scope.item.is_open = job, Item.Hold.PREPARING, False
