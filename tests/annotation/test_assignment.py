from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest
from django.db.models import F

from annotation.labelling import adjudication, assignment, rules, statistics
from annotation.labelling.tally import tally
from annotation.models import Assignment, Item, Label
from annotation.questions import labelling as questions
from correction import purge
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.claims import changes
from tests.labelling import add_statement, answer_item, take
from tests.support import HTMX, at_once, finish_check, offer_questions

PAGE = "/p/newsroom/label/questions/"


def let_reservations_run_out():
    Assignment.objects.update(shown_at=F("shown_at") - assignment.RESERVATION)


def test_an_item_goes_to_as_many_people_as_wanted(add_item, anna, ben, admin, rate):
    item = add_item()
    assert take(anna, "questions") == take(anna, "questions")
    rate(anna)
    assert take(anna, "questions") is None
    assert take(ben, "questions").item == item
    assert take(admin, "questions") is None
    rate(ben)
    item.refresh_from_db()
    assert (item.state, item.outcome) == ("agreed", "good")

    rules.change(admin, labels_per_question=3)
    assert Item.objects.get().state == "waiting"
    assert take(admin, "questions").item == item


def test_the_least_certain_come_first_and_the_random_share_is_mixed_in(add_item, anna, rate, monkeypatch):
    sure, unsure, middling, apart = add_item(), add_item(), add_item(), add_item(apart=True)
    for item, priority in [(sure, 0.1), (unsure, 0.9), (middling, 0.5), (apart, 0.0)]:
        Item.objects.filter(pk=item.pk).update(priority=priority)
    monkeypatch.setattr(questions, "random", iter([0.5, 0.1, 0.1, 0.5]).__next__)
    assert [rate(anna).item for _ in range(4)] == [unsure, apart, middling, sure]


def test_work_that_arrives_after_its_reservation_is_kept(add_item, anna, ben, admin, rate):
    rules.change(admin, labels_per_question=1)
    item = add_item()
    take(anna, "questions")
    assert take(ben, "questions") is None
    let_reservations_run_out()
    rate(ben, "bad")
    answer_item(anna, item, "questions", value="good")
    assert (Item.objects.get().votes, Item.objects.get().state) == (2, "conflict")


def test_sixteen_at_once_never_take_an_item_too_often(transactional_db, add_item, seat_for):
    items, seats = [add_item() for _ in range(5)], [seat_for(f"p{n}", "annotator") for n in range(16)]

    def work(seat):
        while held := take(seat, "questions"):
            questions.rate(seat, held, turn=held.turn, value="good")

    assert at_once(*(partial(work, seat) for seat in seats)) == [None] * 16
    assert Counter(Label.objects.values_list("item", flat=True)) == {item.pk: 2 for item in items}


def test_a_double_click_makes_one_label(transactional_db, add_item, anna):
    item = add_item()
    take(anna, "questions")
    first, second = at_once(*[partial(answer_item, anna, item, "questions", value="good")] * 2)
    assert first == second == Label.objects.get()
    with pytest.raises(Conflict):
        answer_item(anna, item, "questions", value="bad")


def test_skip_frees_the_item_and_can_be_taken_back(add_item, anna, browser_of):
    item, client = add_item(), browser_of(anna)
    client.get(PAGE)
    assert "Bring back the 1" in client.post(f"{PAGE}{item.pk}/skip/", headers=HTMX).text
    assert Item.objects.get().taken == 0
    assert "When did the bridge reopen?" in client.post(f"{PAGE}skipped/", headers=HTMX).text


def test_undo_brings_the_item_back_and_a_stale_tab_is_refused(add_item, anna, rate, browser_of):
    add_item(), add_item()
    label = rate(anna)
    in_hand = take(anna, "questions").item
    assignment.undo(anna, "questions", label.pk)
    assert take(anna, "questions").item == label.item
    assert Item.objects.get(pk=in_hand.pk).taken == 0

    stale = browser_of(anna).post(f"{PAGE}{label.item_id}/", {"turn": 1, "value": "bad", "wording": "<b>Mine?"})
    assert stale.status_code == 409
    assert "&lt;b&gt;Mine?" in stale.text
    assert rate(anna, "bad", reasons=["duplicate"], wording=" Why? ").details == {
        "reasons": ["duplicate"],
        "wording": "Why?",
    }
    assert statistics.answers(anna.project, "questions") == {(("anna", "bad"),): 1}


def test_labelling_is_blind(add_item, anna, ben, rate, browser_of, api_of):
    add_item()

    def seen():
        page = browser_of(ben).get(PAGE).text
        lines = [line for line in page.splitlines() if "csrf" not in line]
        return lines, api_of(ben).post("/api/v1/projects/newsroom/label/questions/next/").json()

    before = seen()
    rate(anna, "bad", reasons=["duplicate"], wording="A telltale wording?")
    assert seen() == before
    assert before[1]["next"]["subject"]["evidence_answer"] == "2021"


def test_an_item_that_was_never_handed_over_cannot_be_labelled(add_item, anna, browser_of):
    assert browser_of(anna).post(f"{PAGE}{add_item().pk}/", {"turn": 1, "value": "good"}).status_code == 404


def test_settling_and_cleaning_are_reversible_and_leave_agreement_alone(add_item, anna, ben, admin, rate):
    item = add_item()
    rate(anna, "good")
    label = rate(ben, "bad")

    def standing():
        item.refresh_from_db()
        agreement = statistics.agreement_of(admin.project, "questions")
        assert (agreement.pairs, agreement.percent_agreement) == (1, 0)
        return item.state, item.outcome, item.is_open

    assert standing() == ("conflict", "", False)
    adjudication.adjudicate(admin, item, "bad", "", questions.VALUES)
    assert standing() == ("adjudicated", "bad", False)
    with pytest.raises(Conflict):
        adjudication.adjudicate(admin, item, "good", "", questions.VALUES)
    with pytest.raises(Conflict):
        assignment.undo(ben, "questions", label.pk)
    adjudication.reopen(admin, item, "")
    with pytest.raises(Refusal, match="Say why"):
        adjudication.withdraw(admin, item, label.pk, " ")
    adjudication.withdraw(admin, item, label.pk, "A slip.")
    assert standing() == ("waiting", "good", True)
    assert take(ben, "questions") is None
    adjudication.reinstate(admin, item, label.pk)
    assert standing() == ("conflict", "", False)


def test_checking_a_claim_again_does_not_ask_the_same_twice(claim, anna, reviewer, rate):
    def check_again():
        changes.recheck(claim, version=claim.version, by=reviewer.user)
        offer_questions(finish_check(claim))

    offer_questions(claim)
    check_again()
    label = rate(anna)
    check_again()
    assert Item.objects.get() == label.item


def test_a_purged_claim_takes_its_labels_with_it(claim, anna, admin, rate):
    offer_questions(claim)
    rate(anna, wording="When did the secret bridge reopen?")
    purge.purge_claim(claim, admin)
    assert [*Label.objects.all(), *Item.objects.all(), *admin.project.jobs.all()] == []


def test_the_api_does_all_that_the_pages_do(add_item, anna, ben, admin, api_of):
    item, root = add_item().pk, "/api/v1/projects/newsroom/"
    for seat, value in [(anna, "good"), (ben, "bad")]:
        handed = api_of(seat).post(f"{root}label/questions/next/").json()["next"]
        answered = api_of(seat).post(f"{root}label/questions/{item}/", {"turn": handed["turn"], "value": value}).json()
        assert answered["next"] is None
    boss = api_of(admin)
    (conflict,) = boss.get(f"{root}label/questions/items/").json()["results"]
    assert [label["annotator"] for label in conflict["labels"]] == ["anna", "ben"]
    assert boss.get(f"{root}label/questions/agreement/").json()["percent_agreement"] == 0
    assert boss.put(f"{root}items/{item}/adjudication/", {"value": "good"}).status_code == 204
    assert boss.get(f"{root}items/{item}/").json()["outcome"] == "good"
    boss.delete(f"{root}items/{item}/adjudication/")
    assert api_of(ben).post(f"{root}label/questions/labels/{answered['label_id']}/undo/").json()["next"]["turn"] == 2
    assert api_of(ben).post(f"{root}label/questions/{item}/skip/").json() == {"next": None}
    assert boss.put(f"{root}labelling/rules/", {"retrain_after": 0}).json()["labels_per_question"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_after_any_steps_an_items_columns_are_what_a_full_count_gives(seed, project, anna, ben, cleo, admin):
    random, items = Random(seed), [add_statement(project, author=anna) for _ in range(6)]
    for _ in range(60):
        seat = random.choice([anna, ben, cleo, admin])
        task = "own" if seat == anna else "claims"
        held, last = take(seat, task), assignment.labels_by(seat, task).filter(withdrawn_at=None).last()
        if random.random() < 0.3:
            let_reservations_run_out()
            take(anna, "own")
        with suppress(Conflict):
            match random.randrange(6):
                case 0 if held:
                    assignment.skip(seat, held)
                case 1 if last:
                    assignment.undo(seat, task, last.pk)
                case 2 if last and random.random() < 0.3:
                    adjudication.adjudicate(admin, last.item, "REFUTES", "", ["REFUTES"])
                case _ if held:
                    answer_item(seat, held.item, task, held.turn, value="NOT ENOUGH INFO")
        columns = list(Item.objects.order_by("pk").values())
        for item in items:
            tally(Item.objects.get(pk=item.pk))
        assert list(Item.objects.order_by("pk").values()) == columns
    assert Label.objects.count() > 10
