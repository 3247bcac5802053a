import pytest

from correction import reviews
from correction.models import Run
from factcheck.claims import changes
from factcheck.claims.models import Claim
from factcheck.formats.claims import parse_claim
from tests.support import CLAIM, HTMX, at_once, finish_check


def revise(desk, claim, text):
    form = {"version": claim.version, "claim": text, "evidence-TOTAL_FORMS": 1, "evidence-INITIAL_FORMS": 1}
    return desk.post(f"{claim.get_absolute_url()}revise/", {**form, "evidence-0-text": "New evidence."})


def test_a_revision_keeps_the_old_wording_with_its_run(desk, claim):
    revise(desk, claim, "The bridge reopened in 2020.")
    claim.refresh_from_db()
    assert (claim.revision, claim.status, claim.correction) == (2, "checking", "")
    assert (claim.revisions.get().text, claim.runs.get().revision) == (CLAIM, 1)
    assert [run.revision for run in finish_check(claim).runs.order_by("id")] == [1, 2]


def test_a_check_of_the_old_wording_never_attaches_to_the_new(add_claim, reviewer):
    claim = add_claim()
    as_the_worker_read_it = Claim.objects.get()
    changes.revise(claim, parse_claim({"claim": "Something else."}), version=claim.version, by=reviewer.user)
    assert finish_check(as_the_worker_read_it).status == "checking"
    assert not Run.objects.exists()


def test_a_stale_revision_is_refused_and_keeps_its_text(desk, claim):
    revise(desk, claim, "First.")
    page = revise(desk, claim, "Second.")
    assert (page.status_code, Claim.objects.get().text) == (409, "First.")
    assert "Second." in page.text


def test_a_reviewed_claim_is_not_revised_or_rechecked_under_its_decision(desk, claim, reviewer):
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    assert revise(desk, claim, "Changed.").status_code == 409
    assert desk.post(f"{claim.get_absolute_url()}recheck/", {"version": claim.version}).status_code == 409
    assert (Claim.objects.get().text, claim.revisions.count()) == (CLAIM, 0)


def test_owner_and_deadline(desk, claim, colleague, seat_for):
    url, form = f"{claim.get_absolute_url()}assign/", {"version": claim.version, "deadline": "2031-02-03T16:30"}
    assert desk.post(url, {**form, "owner": seat_for("anna", "annotator").user.pk}).status_code == 422
    assert (
        "assigned it to Colm, due 03 Feb 2031, 16:30 UTC"
        in desk.post(url, {**form, "owner": colleague.user.pk}, headers=HTMX).text
    )
    assert desk.post(url, {**form, "owner": ""}).status_code == 409
    assert Claim.objects.get().owner == colleague.user


@pytest.mark.django_db(transaction=True)
def test_a_double_clicked_comment_is_one_comment(claim, reviewer):
    at_once(*[lambda: changes.comment(claim, "Ring the council.", by=reviewer.user)] * 3)
    changes.comment(claim, "No answer.", by=reviewer.user)
    assert [comment.text for comment in claim.comments.order_by("id")] == ["Ring the council.", "No answer."]
