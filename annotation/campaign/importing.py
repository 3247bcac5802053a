"""Importing labels that were given elsewhere. Claims are told apart by id, and sending a file again adds nothing."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.campaign import making
from annotation.campaign.judging import UNSETTLED
from annotation.labelling.resolution import Vote
from annotation.labelling.tally import changing, conclude, tally
from annotation.models import Adjudication, Item, Label, LabelFile, Statement, Task
from correction.purge import scrub
from factcheck.accounts import audit, bulk
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, User
from factcheck.claims.imports import Report, silently, take_in
from factcheck.formats.labels import Given, LabelRow, read_labels
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.nlp.cleaning import normalised

MOST_LABELS = 200  # of one claim
IMPORTED_AT_ONCE = PURGED_AT_ONCE = 500


@dataclass
class Holder:
    """The claim that has an id, with its imported labels: those stored, and those of this batch."""

    statement: Statement
    item: Item
    labels: list[Label] = field(default_factory=list)
    adjudication: str = ""
    is_changed: bool = False


def import_upload(file: Any, seat: Seat) -> LabelFile:
    """A file sent over HTTP."""
    return import_labels(read_labels(file.file, file.name), name=file.name, project=seat.project, by=seat.user)


def import_labels(
    rows: Iterable[LabelRow | Problem], *, name: str, project: Project, by: User | None, report: Report = silently
) -> LabelFile:
    file = LabelFile(project=project, name=name, created_by=by)
    take_in(rows, file, partial(_store, file), report, tables=[Statement, Item, Label], at_once=IMPORTED_AT_ONCE)
    return file


def _store(file: LabelFile, rows: list[LabelRow]) -> list[Problem]:
    holders, problems = _holders(file.project, {row.id for row in rows}), []
    for row in rows:
        try:
            holders[row.id] = holder = holders.get(row.id) or _new_holder(file, row)
            _absorb(file, holder, row)
        except BadRow as error:
            problems.append(Problem(row.line, str(error), row.member))
    new = [holder for holder in holders.values() if holder.item.pk is None]
    grown = [holder for holder in holders.values() if holder.item.pk and holder.is_changed]
    for holder in new:
        votes = [
            Vote(one.value, one.details, outsider=one.outsider, withdrawn_at=one.withdrawn_at) for one in holder.labels
        ]
        conclude(holder.item, votes, holder.adjudication)
    file.claims += bulk.create(holder.statement for holder in new)
    bulk.create(holder.item for holder in new)
    bulk.create(label for holder in new + grown for label in holder.labels if label.pk is None)
    bulk.create(Adjudication(item=holder.item, value=holder.adjudication) for holder in new if holder.adjudication)
    for holder in grown:
        holder.statement.save()
        tally(holder.item)
    return problems


def _holders(project: Project, ids: set[str]) -> dict[str, Holder]:
    statements = bulk.among(project.statements.values_list("pk", flat=True), "reference", list(ids))
    items = bulk.among(Item.objects.select_related("statement"), "statement", list(statements))
    locked, labels = list(items.select_for_update(no_key=True, of=["self"]).order_by("pk")), defaultdict(list)
    for label in bulk.among(Label.objects.filter(annotator=None), "item", [item.pk for item in locked]):
        labels[label.item_id].append(label)
    return {i.statement.reference: Holder(i.statement, i, labels[i.pk]) for i in locked if i.statement}


def _new_holder(file: LabelFile, row: LabelRow) -> Holder:
    if not row.claim:
        raise BadRow(f"no claim has the id {quote(row.id)} yet, so the row needs the claim's text")
    statement = Statement(
        project_id=file.project_id, file_id=file.pk, reference=row.id, text=row.claim, created_at=file.created_at
    )
    hold = Item.Hold.DROPPED if row.withheld else ""
    item = making.new_item(
        file.project, Task.CLAIM, wave=0, wanted=0, statement=statement, hold=hold, day=_day(file.created_at)
    )
    return Holder(statement, item, adjudication=row.adjudication)


def _absorb(file: LabelFile, holder: Holder, row: LabelRow) -> None:
    """Each person's first label of a claim is the one kept."""
    statement = holder.statement
    if row.claim not in ("", statement.text) and _letters(row.claim) != _letters(statement.text):
        raise BadRow(f"the id {quote(row.id)} already belongs to a different claim: use another id, or another project")
    if statement.file_id is None:  # it was labelled here, so this is its own export coming back
        file.skipped += len(row.labels)
        return
    if len({one.outsider for one in holder.labels} | {one.annotator for one in row.labels}) > MOST_LABELS:
        raise BadRow(f"the claim has more than the limit of {MOST_LABELS} labels")
    for given in row.labels:
        label = _label(file, holder.item, given)
        earlier = next((one for one in holder.labels if one.outsider == label.outsider), None)
        if earlier and not given.annotator and (earlier.value, earlier.details) != (label.value, label.details):
            raise BadRow(f"the claim with the id {quote(row.id)} was already imported with another label or evidence")
        if earlier:
            file.skipped += 1
            continue
        holder.labels.append(label)
        holder.is_changed = True
        file.added += 1
        file.without_evidence += given.label != UNSETTLED and not given.sets
        if not given.annotator:
            statement.text = row.claim or statement.text  # a dataset's spacing is the tidied one
        for name in ("date", "source", "article", "mutated_from", "mutation", "translator"):
            setattr(statement, name, getattr(statement, name) or getattr(row, name))


def _label(file: LabelFile, item: Item, given: Given) -> Label:
    return Label(
        project_id=file.project_id,
        item=item,
        file_id=file.pk,
        task=Task.CLAIM,
        outsider=given.annotator,
        value=given.label,
        details={"evidence": given.sets, "condition": given.condition},
        seconds=given.seconds,
        created_at=given.at or file.created_at,
        day=_day(given.at or file.created_at),
        withdrawn_at=timezone.now() if given.withdrawn else None,
    )


def _day(moment: datetime.datetime) -> datetime.date:
    """As `timezone.localdate`, which takes as long as the rest of a label."""
    return moment.astimezone(timezone.get_default_timezone()).date()


def _letters(text: str) -> str:
    return "".join(normalised(text).split())


def purge(file: LabelFile, seat: Seat) -> None:
    """Its claims go, with any labels given to them here. So do the snapshots taken since, which may hold them."""
    audit.record("purged labels", by=seat.user, project=seat.project, detail=f"file #{file.pk}: {file}")
    seat.project.snapshots.filter(created_at__gte=file.created_at).delete()
    while ids := list(file.statements.values_list("pk", flat=True)[:PURGED_AT_ONCE]):
        with transaction.atomic():
            Statement.objects.filter(pk__in=ids).delete()
    for item_id in list(file.labels.values_list("item", flat=True).distinct()):
        with changing(item_id) as item:
            item.labels.filter(file=file).delete()
    file.delete()
    scrub()
