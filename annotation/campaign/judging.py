"""The tasks of labelling one's own claims (T2a) and other people's (T2b)."""

from collections.abc import Sequence
from functools import partial
from random import random
from typing import Any

from django.db.models import Q

from annotation.campaign import citing, making
from annotation.campaign.writing import checked_claim
from annotation.labelling import assignment
from annotation.labelling.assignment import Line
from annotation.labelling.tally import changing
from annotation.models import Assignment, Item, Label, Purpose, Rules, Scope, Statement, Task
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project, User
from factcheck.formats.passages import passage_record
from factcheck.nlp import results

UNSETTLED = results.Label.NOT_ENOUGH_INFO.value
VALUES = {
    results.Label.SUPPORTS.value: "Supports",
    results.Label.REFUTES.value: "Refutes",
    UNSETTLED: "Not enough info",
}
MOST_SETS, LARGEST_SET = 6, 20


def next_own(seat: Seat, rules: Rules) -> Assignment | None:
    own = Q(task=Task.CLAIM, author=seat.user, lane=assignment.own_lane(seat), hold="", is_gold=False)
    return assignment.take(seat, Task.OWN, [Line(own & ~Q(state=Item.State.ADJUDICATED))])


def next_for(seat: Seat, rules: Rules) -> Assignment | None:
    """Gold comes last where it is not drawn: if it alone came and went on a reload, that would give it away."""
    others = Q(task=Task.CLAIM) & ~Q(author=seat.user)
    lines = assignment.open_lines(seat, others)
    if rules.gold_percent and not seat.is_practising:
        gold = Line(others & Q(is_gold=True, hold="") & ~Q(outcome=""), Purpose.GOLD)
        lines.insert(0 if 100 * random() < rules.gold_percent else len(lines), gold)
    return assignment.take(seat, Task.CLAIM, lines)


def shown(item: int, viewer: User) -> dict[str, Any]:
    """All that an annotator sees. It holds nobody's opinion, and neither the author nor the kind of mutation."""
    scope = citing.material(item)
    return {
        "claim": scope.claim,
        "date": scope.date,
        "may_have_condition": not scope.is_condition,
        **citing.offered(scope, viewer),
    }


def label(
    seat: Seat,
    handed: Assignment,
    *,
    turn: int,
    value: str,
    evidence: Sequence[Sequence[str]] = (),
    condition: str = "",
) -> Label:
    """`evidence` is a list of sets, each a list of passages' keys."""
    scope, condition = citing.material(handed.item_id), checked_claim(condition, "the condition")
    sets = list({frozenset(keys): list(dict.fromkeys(keys)) for keys in evidence if keys}.values())
    if value not in VALUES:
        raise Refusal("Choose Supports, Refutes or Not enough info.")
    if value != UNSETTLED and not sets:
        raise Refusal("Tick the passages that show it. Supports and Refutes need evidence.")
    if len(sets) > MOST_SETS or any(len(keys) > LARGEST_SET for keys in sets):
        raise Refusal(f"The limit is {MOST_SETS} evidence sets of {LARGEST_SET} passages each.")
    if condition and value == UNSETTLED:
        raise Refusal("A condition goes with Supports or Refutes. Choose one of those, or clear the condition.")
    if condition and scope.is_condition:
        raise Refusal("This claim is itself a condition, so it cannot have one.")
    passages = citing.passages_for(seat.project, scope, [key for keys in sets for key in keys])
    details = {"evidence": [[passage_record(passages[key]) for key in keys] for keys in sets], "condition": condition}
    return assignment.submit(seat, handed, turn, value, details, then=partial(_offer_condition, seat.project, scope))


def _offer_condition(project: Project, scope: citing.Material, label: Label) -> None:
    if not (text := label.details["condition"]) or label.purpose == Purpose.GOLD:
        return
    parent, wanted = Statement.objects.get(item=scope.item), Rules.of(project.pk).labels_per_claim
    item = making.offspring(label, project, Task.CLAIM, wanted=wanted)
    reference = making.condition_reference(parent.reference, text, item.lane)
    if (earlier := project.items.filter(statement__project=project, statement__reference=reference).first()) is None:
        item.statement = making.kin(parent, text, reference=reference, is_condition=True)
        inherited = [] if project.corpora.exists() else scope.passages  # with a corpus, it gets a scope of its own
        making.add(project, [Scope(item=item, source=scope.source, passages=inherited)])
    elif earlier.hold == Item.Hold.UNDONE:
        with changing(earlier.pk) as revived:
            revived.hold = ""
            label.offspring.add(revived)
