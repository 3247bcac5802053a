import pytest

from correction import reviews
from correction.models import Review, Withdrawal
from correction.reviews import Choice
from factcheck.accounts.errors import Conflict
from factcheck.claims.models import Claim
from factcheck.jobs.models import Priority
from tests.support import CLAIM, CORRECTION, HTMX, RUNNER_UP, SUPPORTED, at_once, finish_check, rows_of


def post(client, claim, action, **form):
    return client.post(
        f"{claim.get_absolute_url()}{action}/?status=to_review", {"version": claim.version, **form}, headers=HTMX
    )


def current(claim):
    return Claim.objects.get(pk=claim.pk)


@pytest.mark.parametrize(
    ("form", "final_text", "final_verdict"),
    [
        ({"decision": "accepted"}, CORRECTION, "REFUTES"),
        ({"decision": "accepted", "proposal": 1}, RUNNER_UP, "REFUTES"),
        ({"decision": "edited", "text": "It reopened in 2021."}, "It reopened in 2021.", "REFUTES"),
        ({"decision": "rejected", "reason": "reads_badly"}, CLAIM, "REFUTES"),
        ({"decision": "rejected", "reason": "claim_is_right"}, CLAIM, "SUPPORTS"),
        ({"decision": "overridden", "verdict": "NOT ENOUGH INFO"}, CLAIM, "NOT ENOUGH INFO"),
    ],
)
def test_each_decision_reaches_the_export_and_a_replay_adds_nothing(desk, claim, form, final_text, final_verdict):
    assert [post(desk, claim, "decide", **form).status_code for _ in range(2)] == [200, 200]
    assert Review.objects.count() == 1
    (row,) = rows_of(desk.get("/p/newsroom/corrections.jsonl").getvalue())
    assert (row["decision"], row["final_text"], row["final_verdict"]) == (form["decision"], final_text, final_verdict)
    assert (row["verdict"], row["correction"], row["reviewer"]) == ("REFUTES", CORRECTION, "rita")


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"decision": "accepted", "proposal": 2}, "no such correction"),
        ({"decision": "edited", "text": " "}, "is empty"),
        ({"decision": "edited", "text": CLAIM}, "own wording"),
        ({"decision": "edited", "text": "x" * 1001}, "longer than the limit"),
        ({"decision": "rejected"}, "Choose a reason"),
        ({"decision": "rejected", "reason": "other"}, "Add a note"),
        ({"decision": "confirmed"}, "accept, edit or reject"),
        ({"decision": "overridden", "verdict": "REFUTES"}, "different verdict"),
        ({"decision": "shrug"}, "valid choice"),
    ],
)
def test_the_server_refuses_an_incomplete_decision(desk, claim, form, message):
    page = post(desk, claim, "decide", **form)
    assert (page.status_code, Review.objects.count(), current(claim).version) == (422, 0, claim.version)
    assert message in page.text


def test_a_claim_with_no_correction_is_confirmed_not_accepted(desk, add_claim):
    claim = finish_check(add_claim(), SUPPORTED)
    assert post(desk, claim, "decide", decision="accepted").status_code == 422
    assert post(desk, claim, "decide", decision="confirmed").status_code == 200
    assert Review.objects.get().verdict == "SUPPORTS"


def test_deciding_answers_with_the_next_claim(desk, claim, add_claim):
    following = finish_check(add_claim("The pier reopened in 2019."))
    page = post(desk, claim, "decide", decision="accepted")
    assert page["HX-Push-Url"] == f"{following.get_absolute_url()}?status=to_review"
    assert page.context["claim"] == following
    assert "You accepted the correction" in page.text


def test_an_edit_is_queued_for_checking_ahead_of_bulk_work(desk, claim):
    assert "Checking the wording" in post(desk, claim, "decide", decision="edited", text="It reopened.").text
    assert Review.objects.get().proposal.job.priority == Priority.PERSON


def test_the_slower_reviewer_is_told_and_keeps_their_text(desk, claim, colleague, browser_of):
    post(desk, claim, "decide", decision="accepted")
    page = post(browser_of(colleague), claim, "decide", decision="edited", text="My careful wording.")
    assert page.status_code == 409
    assert "Rita accepted the correction first" in page.text
    assert "My careful wording." in page.text
    assert current(claim).correction == CORRECTION


@pytest.mark.django_db(transaction=True)
def test_of_eight_reviewers_at_once_exactly_one_decides(claim, seat_for):
    seats = [seat_for(f"r{n}", "reviewer") for n in range(8)]
    choice = Choice("accepted", claim.version)
    outcomes = at_once(*(lambda seat=seat: reviews.decide(current(claim), choice, seat) for seat in seats))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Conflict"] * 7 + ["Review"]


def test_undo_withdraws_and_deletes_nothing(desk, claim):
    post(desk, claim, "decide", decision="overridden", verdict="SUPPORTS")
    page = post(desk, current(claim), "undo")
    assert (current(claim).state, current(claim).verdict, current(claim).correction) == (
        "to_review",
        "REFUTES",
        CORRECTION,
    )
    assert (Review.objects.count(), Withdrawal.objects.get().by.username) == (1, "rita")
    assert [entry.what for entry in page.context["history"]][-2:] == ["changed the verdict", "undid that decision"]


def test_after_undo_in_one_tab_a_stale_tab_gets_a_conflict(desk, claim):
    post(desk, claim, "decide", decision="accepted")
    post(desk, current(claim), "undo")
    page = post(desk, claim, "decide", decision="accepted")
    assert (page.status_code, current(claim).state) == (409, "to_review")
    assert "has changed since you opened it" in page.text


def test_only_its_author_or_an_admin_with_a_reason_undoes_a_decision(desk, claim, colleague, admin, browser_of):
    post(desk, claim, "decide", decision="accepted")
    assert post(browser_of(colleague), current(claim), "undo", why="I disagree").status_code == 422
    assert post(browser_of(admin), current(claim), "undo").status_code == 422
    assert post(browser_of(admin), current(claim), "undo", why="Wrong bridge").status_code == 200
    assert Withdrawal.objects.get().why == "Wrong bridge"


def test_a_decision_on_a_replaced_run_is_refused(desk, claim, reviewer):
    post(desk, claim, "recheck")
    finish_check(current(claim))
    with pytest.raises(Conflict):
        reviews.decide(current(claim), Choice("accepted", claim.version), reviewer)
    assert claim.runs.count() == 2
