"""The tasks that make claims: nominating a paragraph (T0), extracting from it (T1a) and mutating (T1b)."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotation.campaign import citing, making
from annotation.labelling import assignment, waves
from annotation.labelling.assignment import Line
from annotation.models import Assignment, Label, Rules, Scope, Statement, Task
from annotation.models.campaign import Mutation
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import User
from factcheck.claims.changes import checked_text
from factcheck.evidence import sources
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.formats.passages import article_of, passage_from_record, passage_id, passage_record
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.inputs import Passage

DONE = "done"  # the value of an answer that nobody could disagree with
ARTICLES_SAMPLED, LONGEST_ARTICLE, MOST_CLAIMS = 100, 60, 20


def next_article(seat: Seat, rules: Rules) -> Assignment | None:
    """Each is sampled for one person, so that nobody has to skip what a colleague has skipped."""
    if held := _next_own(seat, Task.NOMINATE):
        return held
    if passages := _unused_article(seat):
        lane, wave = assignment.own_lane(seat), waves.number_now(seat.project)
        item = making.new_item(seat.project, Task.NOMINATE, wave=wave, author=seat.user, lane=lane)
        scope = Scope(item=item, page=passages[0].page or "", passages=list(map(passage_record, passages)))
        with transaction.atomic():
            making.add(seat.project, [scope])
    return _next_own(seat, Task.NOMINATE)


def _next_own(seat: Seat, task: Task) -> Assignment | None:
    own = Q(task=task, author=seat.user, lane=assignment.own_lane(seat), is_open=True)
    return assignment.take(seat, task, [Line(own)])


def _unused_article(seat: Seat) -> Sequence[Passage]:
    """One that this person has not seen and nobody has used. Of a long one, a stretch."""
    random, indexes = Random(), sources.indexes(seat.project)
    total = sum(index.document_count for index in indexes)
    sampled = {
        first.page or "": index
        for index in indexes
        for first in index.sample(ARTICLES_SAMPLED * index.document_count // max(total, 1) + 1, random)
    }
    used = Q(item__author=seat.user) | Q(item__taken__gt=0)
    earlier = Scope.objects.filter(used, item__project=seat.project, item__task=Task.NOMINATE, page__in=sampled)
    if not (unused := sorted(sampled.keys() - set(earlier.values_list("page", flat=True)))):
        return ()
    passages = sampled[page := random.choice(unused)].document(page)
    start = random.randint(0, max(0, len(passages) - LONGEST_ARTICLE))
    return passages[start : start + LONGEST_ARTICLE]


def article_shown(item: int, viewer: User) -> dict[str, Any]:
    return {"passages": citing.keyed(map(passage_from_record, citing.material(item).passages))}


def nominate(seat: Seat, handed: Assignment, *, turn: int, paragraph: str) -> Label:
    passages = map(passage_from_record, citing.material(handed.item_id).passages)
    chosen = next((passage_record(p) for p in passages if citing.key_of(p) == paragraph), None)
    if chosen is None:
        raise Refusal("Pick one of the paragraphs, or skip the article.")

    def offer(label: Label) -> None:
        making.add(seat.project, [Scope(item=making.offspring(label, seat.project, Task.EXTRACT), source=chosen)])

    return assignment.submit(seat, handed, turn, DONE, {"paragraph": paragraph}, then=offer)


def next_paragraph(seat: Seat, rules: Rules) -> Assignment | None:
    return assignment.take(seat, Task.EXTRACT, assignment.open_lines(seat, Q(task=Task.EXTRACT)))


def paragraph_shown(item: int, viewer: User) -> dict[str, Any]:
    return citing.offered(citing.material(item), viewer)


def extract(seat: Seat, handed: Assignment, *, turn: int, claims: Sequence[str]) -> Label:
    """A claim has the date of its paragraph."""
    texts, scope = _checked(claims), citing.material(handed.item_id)
    _require_some(len(texts))

    def statement(text: str) -> Statement:
        return Statement(
            project=seat.project,
            reference=making.new_reference(),
            text=text,
            date=passage_from_record(scope.source).date,
            source=passage_id(scope.source),
            article=article_of(scope.source),
        )

    def offer(label: Label) -> None:
        _hand_on(seat, label, scope, Task.MUTATE, list(map(statement, texts)), wanted=1)

    return assignment.submit(seat, handed, turn, DONE, {"claims": texts}, amount=len(texts), then=offer)


def next_to_mutate(seat: Seat, rules: Rules) -> Assignment | None:
    return _next_own(seat, Task.MUTATE)


def mutate(seat: Seat, handed: Assignment, *, turn: int, mutations: Mapping[str, Sequence[str]]) -> Label:
    if not set(mutations) <= set(Mutation.values):
        raise Refusal(f"The kinds of variation are {', '.join(Mutation.values)}.")
    written = {kind: texts for kind in Mutation.values if (texts := _checked(mutations.get(kind, ())))}
    everything, scope = [text for texts in written.values() for text in texts], citing.material(handed.item_id)
    parent = Statement.objects.get(item=handed.item_id)
    _require_some(len(everything))
    if len({text.casefold() for text in [parent.text, *everything]}) <= len(everything):
        raise Refusal("Each variation must differ from your claim, and from the others.")

    def offer(label: Label) -> None:
        kinds = [(text, kind) for kind, texts in written.items() for text in texts]
        statements = [making.kin(parent, text, mutation=kind, mutated_from=parent.reference) for text, kind in kinds]
        _hand_on(seat, label, scope, Task.CLAIM, statements, wanted=Rules.of(seat.project.pk).labels_per_claim)

    return assignment.submit(seat, handed, turn, DONE, {"mutations": written}, amount=len(everything), then=offer)


def _hand_on(
    seat: Seat, label: Label, scope: citing.Material, task: Task, statements: Sequence[Statement], wanted: int
) -> None:
    items = [making.offspring(label, seat.project, task, statement=one, wanted=wanted) for one in statements]
    making.add(seat.project, [Scope(item=item, source=scope.source, passages=scope.passages) for item in items])


def checked_claim(text: str, what: str = "a claim") -> str:
    return normalised(" ".join(checked_text(text, what, MAX_CLAIM_CHARS).split()))


def _checked(claims: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(checked_claim, claims))))


def _require_some(count: int) -> None:
    if not 1 <= count <= MOST_CLAIMS:
        raise Refusal(f"Write from 1 to {MOST_CLAIMS} claims, one on each line, or skip.")
