import re
from dataclasses import replace

import pytest

from correction import reviews
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.articles import marks
from factcheck.claims import changes
from factcheck.evidence.models import Sources
from factcheck.formats.claims import parse_claim
from factcheck.formats.passages import passage_record
from factcheck.jobs import queueing, running
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job
from tests.support import CLAIM, CORRECTION, HTMX, REFUTED, SOURCE, article_around, finish_check, run_jobs

BEFORE, AFTER = "🚀 <script>\r\nمرحبا. ", "\r\nTolls are gone for good."


@pytest.fixture
def article(claim):
    return article_around(claim, BEFORE, AFTER)


def corrected(desk, article):
    return desk.get(f"{article.get_absolute_url()}corrected.txt").content.decode()


def act(desk, claim, action, **form):
    address = f"{claim.get_absolute_url()}in-article/{action}/"
    return desk.post(address, {"version": claim.version, **form}, headers=HTMX)


def test_only_a_standing_decision_changes_the_download(desk, article, claim):
    page = desk.get(article.get_absolute_url()).text
    assert "<del>2019</del><ins>2021</ins>" in page
    assert "&lt;script&gt;" in page
    assert corrected(desk, article) == article.text

    assert "1 corrected" in act(desk, claim, "decide", decision="accepted").text
    assert corrected(desk, article) == BEFORE + CORRECTION + AFTER
    claim.refresh_from_db()
    act(desk, claim, "undo")
    assert corrected(desk, article) == article.text
    claim.refresh_from_db()
    act(desk, claim, "decide", decision="rejected", reason="still_wrong")
    assert corrected(desk, article) == article.text


def test_a_colleagues_decision_is_not_overwritten_and_the_wording_is_kept(desk, article, claim, colleague):
    seen = claim.version
    reviews.decide(claim, reviews.Choice("accepted", seen), colleague)
    response = act(desk, claim, "decide", decision="edited", text="My own words.", version=seen)
    assert response.status_code == 409
    assert "My own words." in response.text
    assert corrected(desk, article) == BEFORE + CORRECTION + AFTER


def test_a_revised_claim_brings_only_its_correction(desk, article, claim, reviewer):
    revised = "The Alder Street bridge reopened in 2019."
    changes.revise(claim, parse_claim({"claim": revised, "evidence": "x"}), version=claim.version, by=reviewer.user)
    proposal = replace(REFUTED.proposals[0], text=revised.replace("2019", "2021"))
    act(desk, finish_check(claim, replace(REFUTED, proposals=(proposal,))), "decide", decision="accepted")
    assert corrected(desk, article) == BEFORE + CORRECTION + AFTER


def test_every_run_of_unmarked_text_knows_its_place(desk, article):
    runs = re.findall(r'data-at="(\d+)">([^<]*)', desk.get(article.get_absolute_url()).text)
    assert [int(at) for at, _ in runs] == [0, 10, 12, len(BEFORE + CLAIM), len(BEFORE + CLAIM) + 2]


def test_a_selection_becomes_one_claim_of_whole_words(article, reviewer):
    start = article.text.index("olls")
    first, again = (marks.add(article, start=start, end=start + 11, seat=reviewer) for _ in range(2))
    assert (first, first.wording) == (again, "Tolls are gone")
    with pytest.raises(Conflict, match="already belong"):
        marks.add(article, start=start - 10, end=start, seat=reviewer)
    for start, end in [(5, 5), (0, 1), (0, 9_999)]:
        with pytest.raises(Refusal, match="Select some words"):
            marks.add(article, start=start, end=end, seat=reviewer)


def test_progress_is_sent_when_there_is_some_and_stopped_work_can_be_retried(desk, article, reviewer):
    mark = marks.add(article, start=article.text.index("Tolls"), end=len(article.text), seat=reviewer)
    page = desk.get(mark.get_absolute_url()).text
    assert "No worker is running" in page
    poll = re.search(r'id="poll" hx-get="([^"]+)"', page)[1].replace("&amp;", "&")
    assert desk.get(poll, headers=HTMX).status_code == 204

    queueing.cancel(Job.objects.all())
    update = desk.get(poll, headers=HTMX).text
    assert "Retry" in update
    assert '<div id="poll"></div>' in update
    desk.post(f"{article.get_absolute_url()}retry/")
    run_jobs(Queue.SEARCH)
    mark.refresh_from_db()
    assert (mark.claim.text, mark.claim.created_by) == ("Tolls are gone for good.", reviewer.user)


@pytest.mark.parametrize(("has_documents", "kind"), [(True, "check_claim"), (False, "find_evidence")])
def test_the_projects_sources_are_searched_only_without_documents(article, reviewer, has_documents, kind):
    Sources.objects.create(project=article.project, wikipedia=True, contact="desk@example.org")
    if has_documents:
        article.sources.create(name="notes.txt", passages=[passage_record(SOURCE)])
    mark = marks.add(article, start=article.text.index("Tolls"), end=len(article.text), seat=reviewer)
    running.run_batch(Queue.SEARCH, "test")  # one batch, so the search itself never starts
    mark.refresh_from_db()
    assert (mark.claim.job.kind, mark.claim.evidence) == (kind, [])
