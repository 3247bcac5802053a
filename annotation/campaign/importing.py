"""Importing labels that were given elsewhere. Claims are told apart by id, and sending a file again adds nothing."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from random import random
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.campaign import making
from annotation.campaign.judging import UNSETTLED
from annotation.labelling.records import pseudonym
from annotation.labelling.resolution import Vote
from annotation.labelling.tally import TALLIED, changing, conclude, tally
from annotation.models import Adjudication, Item, Label, LabelFile, Purpose, Statement, Task
from correction.purge import scrub
from factcheck.accounts import audit, bulk
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, User
from factcheck.claims.imports import Report, silently, take_in
from factcheck.formats.labels import Given, LabelRow, read_labels
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.nlp.cleaning import normalised

MOST_LABELS = 200  # of one claim
IMPORTED_AT_ONCE, PURGED_AT_ONCE = 1_000, 500
DETAILS = ["date", "source", "article", "mutated_from", "mutation", "translator"]  # the first that is given stays


@dataclass
class Holder:
    """The claim that has an id, with its imported labels. Plain values, since instances take most of the time."""

    statement: dict[str, Any]  # its text and DETAILS
    labels: list[Given] = field(default_factory=list)  # those stored, and then those of this batch
    stored: int = 0
    item: Item | None = None  # of a claim that was there before this batch
    is_imported: bool = True
    adjudication: str = ""
    hold: str = ""
    names: set[str] = field(default_factory=set)  # all that a file may call those who had labelled it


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
    holders, problems = _holders(file.project, list({row.id for row in rows})), []
    for row in rows:
        try:
            holders[row.id] = holder = holders.get(row.id) or _new_holder(row)
            _absorb(file, holder, row)
        except BadRow as error:
            problems.append(Problem(row.line, str(error), row.member))
    new = {reference: holder for reference, holder in holders.items() if holder.item is None}
    grown = [(one.item, one) for one in holders.values() if one.item and len(one.labels) > one.stored]
    by_item = dict(zip(_add_claims(file, new), new.values(), strict=True)) | {item.pk: one for item, one in grown}
    labels = [_label(file, pk, given) for pk, holder in by_item.items() for given in holder.labels[holder.stored :]]
    bulk.insert(Label(project=file.project, file=file), labels)
    settled = [{"item_id": pk, "value": holder.adjudication} for pk, holder in by_item.items() if holder.adjudication]
    bulk.insert(Adjudication(), settled)
    for item, holder in grown:
        Statement.objects.filter(item=item).update(**holder.statement)
        Item.objects.filter(pk=item.pk).update(mutation=holder.statement["mutation"])
        tally(item)
    file.claims += len(new)
    return problems


def _add_claims(file: LabelFile, new: dict[str, Holder]) -> Sequence[int]:
    """Return the keys of their items."""
    statements = [{"reference": reference, **holder.statement} for reference, holder in new.items()]
    keys = bulk.insert(Statement(project=file.project, file=file), statements)
    item, items = making.new_item(file.project, Task.CLAIM, wave=0, wanted=0), []
    for key, holder in zip(keys, new.values(), strict=True):
        item.statement_id, item.hold, item.draw = key, holder.hold, random()
        item.mutation = holder.statement["mutation"]
        conclude(item, [_vote(file, given) for given in holder.labels], holder.adjudication)
        items.append({name: getattr(item, name) for name in ("statement_id", "draw", "mutation", *TALLIED)})
    return bulk.insert(item, items)


def _holders(project: Project, ids: list[str]) -> dict[str, Holder]:
    found = bulk.among(project.statements.all(), "reference", ids).values("id", "reference", "file", "text", *DETAILS)
    statements: dict[int | None, dict[str, Any]] = {one["id"]: dict(one) for one in found}
    items = bulk.among(Item.objects.all(), "statement", [one["id"] for one in found])
    locked, labels = list(items.select_for_update(no_key=True).order_by("pk")), defaultdict(list)
    stored = bulk.among(Label.objects.filter(purpose=Purpose.DATA), "item", [item.pk for item in locked])
    names, exported_as = defaultdict[int, set[str]](set), cache(partial(pseudonym, project))
    columns = ["item", "annotator", "annotator__username", "outsider", "value", "details"]
    for item_id, user_id, username, outsider, value, details in stored.values_list(*columns):
        if not user_id:
            labels[item_id].append(Given(outsider, value, details["evidence"], details["condition"]))
        if person := user_id or outsider:
            names[item_id] |= {outsider or username.lower(), exported_as(person)}
    holders = {}
    for item in locked:
        statement, its = statements[item.statement_id], labels[item.pk]
        wording = {name: statement[name] for name in ("text", *DETAILS)}
        is_imported = statement["file"] is not None
        holders[statement["reference"]] = Holder(wording, its, len(its), item, is_imported, names=names[item.pk])
    return holders


def _new_holder(row: LabelRow) -> Holder:
    if not row.claim:
        raise BadRow(f"no claim has the id {quote(row.id)} yet, so the row needs the claim's text")
    statement = {"text": row.claim, **dict.fromkeys(DETAILS, ""), "date": None}
    return Holder(statement, adjudication=row.adjudication, hold=Item.Hold.DROPPED if row.withheld else "")


def _absorb(file: LabelFile, holder: Holder, row: LabelRow) -> None:
    """Each person's first label of a claim is the one kept."""
    statement = holder.statement
    if row.claim not in ("", statement["text"]) and _letters(row.claim) != _letters(statement["text"]):
        raise BadRow(f"the id {quote(row.id)} already belongs to a different claim: use another id, or another project")
    if not holder.is_imported:  # it was labelled here, so this is its own export coming back
        file.skipped += len(row.labels)
        return
    new = [one for one in row.labels if one.annotator not in holder.names]
    if len({one.annotator for one in holder.labels + new}) > MOST_LABELS:
        raise BadRow(f"the claim has more than the limit of {MOST_LABELS} labels")
    file.skipped += len(row.labels) - len(new)
    for given in new:
        earlier = next((one for one in holder.labels if one.annotator == given.annotator), None)
        if earlier and not given.annotator and (earlier.label, earlier.details) != (given.label, given.details):
            raise BadRow(f"the claim with the id {quote(row.id)} was already imported with another label or evidence")
        if earlier:
            file.skipped += 1
            continue
        holder.labels.append(given)
        file.added += 1
        file.without_evidence += given.label != UNSETTLED and not given.sets
        if not given.annotator:
            statement["text"] = row.claim or statement["text"]  # a dataset's spacing is the tidied one
        for name in DETAILS:
            statement[name] = statement[name] or getattr(row, name)


def _vote(file: LabelFile, given: Given) -> Vote:
    withdrawn_at = file.created_at if given.withdrawn else None
    return Vote(given.label, given.details, outsider=given.annotator, withdrawn_at=withdrawn_at)


def _label(file: LabelFile, item_id: int, given: Given) -> dict[str, Any]:
    at = given.at or file.created_at
    own = {"item_id": item_id, "task": Task.CLAIM, "seconds": given.seconds, "created_at": at, "day": _day(at)}
    return _vote(file, given)._asdict() | own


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
