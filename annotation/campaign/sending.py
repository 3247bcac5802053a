"""Sending claims that were written elsewhere to labelling: the desk's own, and those of a label file."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.db.models import Model, Q, QuerySet

from annotation.campaign import making
from annotation.labelling import waves
from annotation.labelling.tally import want
from annotation.models import Item, Label, LabelFile, Rules, Scope, Statement, Task
from annotation.models.labelling import COUNTS
from correction import runs
from factcheck.accounts import audit, projects
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.claims.models import Claim
from factcheck.formats.passages import article_of, passage_from_record, passage_record
from factcheck.jobs.models import Priority
from factcheck.nlp.cleaning import clean_passage
from factcheck.nlp.inputs import Passage

AT_ONCE = 500
SENT, BEFORE, BARE, EARLY = "sent", "sent_before", "nothing_to_cite", "still_being_searched"
WORDS = {
    SENT: "sent to labelling",
    BEFORE: "sent before",
    BARE: "left out, with no evidence and no corpus to find any in",
    EARLY: "left out while their evidence is being looked up",
}
Row = TypeVar("Row", bound=Model)


def in_words(fates: Counter[str]) -> str:
    told = (f"{fates[fate]:,} {words}" for fate, words in WORDS.items() if fates[fate] or fate == SENT)
    return f"Claims: {'; '.join(told)}."


def send_claims(
    seat: Seat, *, claim: int | None = None, upload: int | None = None, reviewed: bool = False
) -> Counter[str]:
    """Annotators get the wording and its evidence, and nothing that the machine or a reviewer made of them."""
    chosen = {"pk": claim, "upload": upload, "state": Claim.State.REVIEWED if reviewed else None}
    if not (conditions := {name: value for name, value in chosen.items() if value is not None}):
        raise Refusal("Say which claims to send: one claim, those of an import, or the reviewed ones.")
    claims = seat.project.claims.filter(**conditions)
    return _in_batches(seat, claims, partial(_send_claims, seat.project))


def send_file(seat: Seat, file: LabelFile, *, as_gold: bool = False) -> Counter[str]:
    """For more labels, or to score people by. They are shown with the passages that their labels cite."""
    items = Item.objects.filter(statement__file=file).exclude(hold__in=Item.OUT_OF_USE)
    return _in_batches(seat, items, partial(_send_items, seat.project, as_gold))


def _send_claims(project: Project, claims: list[Claim]) -> list[str]:
    wanted, can_search, wave = (
        Rules.of(project.pk).labels_per_claim,
        project.corpora.exists(),
        waves.number_now(project),
    )
    before = set(Statement.objects.filter(claim__in=claims).values_list("claim", "text"))
    namesakes = project.statements.filter(reference__in=[claim.reference for claim in claims])
    used, verdicts = set(namesakes.values_list("reference", flat=True)), runs.current_verdicts(claims)

    def fate(claim: Claim) -> str:
        if (claim.pk, claim.text) in before:
            return BEFORE
        return EARLY if claim.pointers else SENT if claim.evidence or can_search else BARE

    def scope(claim: Claim) -> Scope:
        passages = [passage_record(clean_passage(passage)) for passage in claim.case.evidence]
        statement = Statement(
            project=project,
            reference=claim.reference if claim.has_own_id and claim.reference not in used else making.new_reference(),
            text=claim.text,
            date=claim.date,
            article=article_of(passages[0]) if passages else "",
            claim=claim,
        )
        item = making.new_item(project, Task.CLAIM, wave=wave, wanted=wanted, statement=statement)
        item.machine_verdict = verdicts.get(claim.pk, "")
        return Scope(item=item, passages=passages)

    making.add(project, [scope(claim) for claim in claims if fate(claim) == SENT], Priority.BULK)
    return list(map(fate, claims))


def _send_items(project: Project, as_gold: bool, items: list[Item]) -> list[str]:
    can_search, cited = project.corpora.exists(), defaultdict[int, dict[Passage, None]](dict)
    for item_id, details in Label.objects.filter(COUNTS, item__in=items).order_by("id").values_list("item", "details"):
        records = (record for passages in details["evidence"] for record in passages if record["text"] or can_search)
        cited[item_id] |= dict.fromkeys(map(passage_from_record, records))

    def fate(item: Item) -> str:
        return BEFORE if item.wanted else SENT if cited[item.pk] or can_search else BARE

    scopes = [Scope(item=i, passages=list(map(passage_record, cited[i.pk]))) for i in items if fate(i) == SENT]
    making.prepare(project, scopes, Priority.BULK)
    Scope.objects.bulk_create(scopes)
    sent = Item.objects.filter(pk__in=[scope.pk for scope in scopes])
    sent.update(hold=Item.Hold.PREPARING if can_search else "", is_gold=as_gold and ~Q(outcome=""))
    want(sent, Rules.of(project.pk).labels_per_claim)
    return list(map(fate, items))


def _in_batches(seat: Seat, rows: QuerySet[Row], send: Callable[[list[Row]], list[str]]) -> Counter[str]:
    """Each in a transaction of its own, so that labelling goes on meanwhile. `send` gives each row's fate."""
    ids, fates = list(rows.order_by("pk").values_list("pk", flat=True)), Counter[str]()
    for start in range(0, len(ids), AT_ONCE):
        with transaction.atomic():
            projects.lock(seat.project)
            batch = rows.model._default_manager.filter(pk__in=ids[start : start + AT_ONCE]).order_by("pk")
            fates.update(send(list(batch)))
    audit.record("sent claims to labelling", by=seat.user, project=seat.project, detail=str(fates[SENT]))
    return fates
