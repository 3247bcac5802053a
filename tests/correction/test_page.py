from dataclasses import replace

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from correction import markup, runs
from factcheck.evidence.models import Passage as StoredPassage
from factcheck.jobs.models import Job, Worker
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Judgement, Proposal
from tests.support import FOLLOWS, HTMX, REFUTED, finish_check, quick


def test_a_result_comes_back_from_the_database_as_it_went_in(claim, add_claim):
    other = finish_check(add_claim())
    assert runs.current_results([claim, other]) == {claim.pk: REFUTED, other.pk: REFUTED}
    assert StoredPassage.objects.count() == 1


def test_the_page_shows_the_change_its_proof_and_its_source(desk, claim):
    page = desk.get(claim.get_absolute_url()).text
    for part in [
        "The bridge reopened in <del>2019</del><ins>2021</ins>.",
        "<del>2019</del><ins>May 2021</ins>",
        "<mark>2021</mark>",
        "When did the bridge reopen?",
        "The source says otherwise",
        "Borough Council",
        "1 Jun 2021",
        'href="https://example.org/bridge"',
    ]:
        assert part in page


def test_users_text_stays_text(desk, add_claim):
    attack = "<script>alert(1)</script>"
    result = replace(
        REFUTED,
        explanation=attack,
        evidence=(Passage(attack * 3, attack),),
        proposals=(Proposal(f"{attack} x", "editor", FOLLOWS),),
    )
    claim = finish_check(add_claim(attack, speaker=attack), result)
    desk.post(f"{claim.get_absolute_url()}comment/", {"comment": attack})
    for url in [claim.get_absolute_url(), f"{claim.get_absolute_url()}revise/", f"/p/newsroom/claims/?q={attack}"]:
        page = desk.get(url).text
        assert "<script>" not in page
        assert "&lt;script&gt;" in page


def test_selected_evidence_is_said_to_be_selected(desk, add_claim):
    claim = finish_check(add_claim(), replace(REFUTED, sentences_given=1200))
    assert "read the 2 of its 1,200 sentences" in desk.get(claim.get_absolute_url()).text


def test_progress_says_where_the_claim_stands(desk, add_claim):
    add_claim()
    claim = add_claim()
    url = f"{claim.get_absolute_url()}progress/"
    assert "No worker is running" in desk.get(url, headers=HTMX).text
    Worker.objects.create(name="w", queues=["gpu"], seen_at=timezone.now())
    assert "with 1 ahead in line" in desk.get(url, headers=HTMX).text
    Job.objects.update(state="failed", error="RuntimeError: it broke")
    assert desk.get(url, headers=HTMX)["HX-Refresh"] == "true"
    assert "The check failed. RuntimeError: it broke" in desk.get(claim.get_absolute_url()).text


@pytest.mark.parametrize(
    ("before", "after", "removed", "added"),
    [
        ("🚀 Prices\r\nrose 5%", "🚀 Prices\r\nrose 7%", "5", "7"),
        ("عاصمة مصر هي دمشق", "عاصمة مصر هي القاهرة", "دمشق", "القاهرة"),
        ("It is not open.", "It is open.", "not ", ""),
    ],
)
def test_tracked_changes_land_on_the_right_characters(before, after, removed, added):
    assert [change[1:] for change in markup.tracked_changes(before, after)][:-1] == [(removed, added)]


@quick
@given(*[st.text(alphabet="ab 1.,'\n🚀é", max_size=30)] * 2)
def test_tracked_changes_hold_both_texts_exactly(before, after):
    changes = markup.tracked_changes(before, after)
    assert "".join(change.kept + change.removed for change in changes) == before
    assert "".join(change.kept + change.added for change in changes) == after


def test_an_unsure_verdict_is_shown_as_a_leaning(desk, add_claim):
    claim = finish_check(add_claim(), replace(REFUTED, judgement=Judgement(0.2, 0.5, 0.3), proposals=()))
    page = desk.get(f"/p/newsroom/claims/{claim.pk}/").text
    assert "The check leans towards “The source says otherwise”, and proposes nothing." in page
    assert "It reopened in" in page
