from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from factcheck.claims import changes, queue
from factcheck.claims.queue import Filters
from factcheck.jobs.models import Job
from tests.support import SUPPORTED, finish_check

TO_REVIEW = Filters(status="to_review")


@pytest.fixture
def three(add_claim):
    return [finish_check(add_claim(f"The {name} reopened in 2019.")) for name in ("pier", "lido", "mill")]


def give(claim, seat, days=None):
    deadline = None if days is None else timezone.now() + timedelta(days=days)
    changes.assign(claim, version=claim.version, owner=seat.user, deadline=deadline, by=seat.user)


def page(desk, query):
    return desk.get(f"/p/newsroom/claims/?{query}").context["page"]


def listed(desk, query):
    return page(desk, query).rows


def test_filters_and_search(desk, add_claim, three):
    true, waiting = finish_check(add_claim("Fares rose 100%.", speaker="The mayor"), SUPPORTED), add_claim()
    assert listed(desk, "status=to_review") == [*three, true]
    assert listed(desk, "status=checking") == [waiting]
    assert listed(desk, "verdict=SUPPORTS") == [true]
    assert listed(desk, "status=to_review&has_correction=true") == three
    assert listed(desk, "q=2019+LIDO") == [three[1]]
    assert listed(desk, "q=mayor") == listed(desk, "q=%25") == listed(desk, f"q={true.reference}") == [true]
    assert len(listed(desk, "status=nonsense&owner=99999999999999999999&page=-1&q=%00")) == 5


@pytest.mark.parametrize("few", [0, 10])
def test_an_unchecked_claim_is_listed_by_its_job_however_many_there_are(few, monkeypatch, desk, add_claim, claim):
    monkeypatch.setattr(queue, "FEW_JOBS", few)
    claims = {status: add_claim() for status in ("checking", "failed", "cancelled")}
    for status in ("failed", "cancelled"):
        Job.objects.filter(claim=claims[status]).update(state=status)
    assert {status: listed(desk, f"status={status}") for status in claims} == {s: [one] for s, one in claims.items()}


def test_mine_is_in_deadline_order(desk, three, reviewer):
    for claim, days in zip(three, [None, 5, -1], strict=True):
        give(claim, reviewer, days)
    assert listed(desk, "mine=1") == three[::-1]
    assert [queue.next_after(claim, reviewer, Filters(mine=True)) for claim in three] == [three[2], three[0], three[1]]
    assert "Overdue since" in desk.get("/p/newsroom/claims/?mine=1").text


def test_skipping_goes_round(desk, three):
    assert (
        desk.get(f"{three[2].get_absolute_url()}skip/?status=to_review").url
        == f"{three[0].get_absolute_url()}?status=to_review"
    )


def test_the_next_claim_is_not_a_colleagues(three, reviewer, colleague, browser_of, desk):
    give(three[1], colleague)
    assert queue.next_after(three[0], reviewer, TO_REVIEW) == three[2]
    browser_of(colleague).get(three[2].get_absolute_url())
    assert queue.next_after(three[0], reviewer, TO_REVIEW) is None
    assert "Colm opened this claim" in desk.get(three[2].get_absolute_url()).text


def test_a_long_queue_is_paged_with_no_more_queries(desk, add_claim, reviewer):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            listed(desk, "status=")
        return len(captured)

    add_claim()
    few = queries()
    for _ in range(52):
        give(add_claim(), reviewer)
    assert queries() == few
    first = page(desk, "status=")
    last = page(desk, f"status=&page={first.next}")
    assert (first.previous, len(first.rows), len(last.rows), last.next) == (None, 50, 3, None)
    assert first.rows + last.rows == list(reviewer.project.claims.order_by("-id"))
    assert page(desk, f"status=&page={last.previous}") == first
    assert page(desk, "status=&page=after-0").previous == "1"
    mine = page(desk, "mine=1&page=2")
    assert (mine.previous, len(mine.rows)) == ("1", 2)
