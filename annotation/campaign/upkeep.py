"""Flags, repairs and gold: what takes a claim out of ordinary circulation, and brings it back."""

from annotation.campaign import citing, making
from annotation.campaign.writing import checked_claim
from annotation.labelling import assignment
from annotation.labelling.tally import changing, conclude
from annotation.models import Assignment, Flag, Item, Purpose, Repair, Rules, Scope, Task
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.claims.changes import MAX_NOTE_CHARS, checked_text


def flag(seat: Seat, handed: Assignment, why: str) -> None:
    """Once the claim is back, it may come to the same person again. A flag in practice only skips a real claim."""
    _require_claim(handed.item)
    if not (why := checked_text(why, "the reason", MAX_NOTE_CHARS)):
        raise Refusal("Say what is wrong with the claim.")
    if handed.purpose == Purpose.PRACTICE:
        assignment.skip(seat, handed)
        return
    with assignment.putting_aside(seat, handed, Assignment.State.LAPSED) as item:
        if item.hold != Item.Hold.FLAGGED or not item.flags.filter(by=seat.user, why=why).exists():
            item.flags.create(by=seat.user, why=why)
        item.hold = item.hold or Item.Hold.FLAGGED


def repair(seat: Seat, item: Item, *, act: str, why: str = "", text: str = "") -> None:
    """A reworded claim keeps its id and starts with no labels. The old wording is dropped, with the labels it had."""
    _require_claim(item)
    why, text = checked_text(why, "the reason", MAX_NOTE_CHARS), checked_claim(text)
    if act not in Repair.Act.values:
        raise Refusal(f"A claim can be {', '.join(Repair.Act.values)}.")
    if act == Repair.Act.DROPPED and not why:
        raise Refusal("Say why the claim is dropped.")
    with changing(item.pk) as locked:
        if locked.hold == Item.Hold.UNDONE or locked.repairs.filter(act=Repair.Act.REWORDED).exists():
            raise Conflict("This wording has been replaced, so nothing was changed.")
        if act == Repair.Act.RESTORED and locked.hold not in Item.OUT_OF_USE:
            return
        replacement = _reworded(locked, text) if act == Repair.Act.REWORDED else None
        locked.hold = "" if act == Repair.Act.RESTORED else Item.Hold.DROPPED
        locked.repairs.create(act=act, why=why, by=seat.user, replacement=replacement)
        audit.record(f"{act} a claim of the dataset", by=seat.user, project=seat.project, detail=f"item #{item.pk}")


def _reworded(old: Item, text: str) -> Item:
    scope, statement = citing.material(old.pk), old.statement
    assert statement
    if text in ("", statement.text):
        raise Refusal("Change the wording first. To put the claim back as it is, restore it.")
    kept = {name: getattr(statement, name) for name in ("reference", "mutated_from", "mutation", "is_condition")}
    statement.reference = making.new_reference()
    statement.save(update_fields=["reference"])
    item = Item(
        statement=making.kin(statement, text, **kept),
        wanted=Rules.of(old.project_id).labels_per_claim,
        **{name: getattr(old, name) for name in ("project", "task", "author_id", "wave", "lane", "draw")},
    )
    conclude(item, [])
    making.add(old.project, [Scope(item=item, source=scope.source, passages=scope.passages)])
    return item


def history(item: Item) -> list[Flag | Repair]:
    events: list[Flag | Repair] = [*item.flags.select_related("by"), *item.repairs.select_related("by")]
    return sorted(events, key=lambda event: event.created_at)


def set_gold(seat: Seat, item: Item, is_gold: bool) -> None:
    """Its outcome is the right answer, so settling it differently changes everyone's score."""
    _require_claim(item)
    with changing(item.pk) as locked:
        if is_gold and not (locked.outcome and hasattr(locked, "scope")):
            raise Refusal("A gold claim needs an agreed or settled label, and must have been sent to labelling.")
        locked.is_gold = is_gold
        audit.record("chose gold claims", by=seat.user, project=seat.project, detail=f"item #{item.pk}: {is_gold}")


def _require_claim(item: Item) -> None:
    if item.task != Task.CLAIM:
        raise Refusal("This is only for claims that are being labelled.")
