"""A verdict that is only a leaning never passes for one, until a person has decided."""

from dataclasses import replace

import pytest

from factcheck.nlp.results import Judgement
from tests.support import REFUTED, article_around, finish_check

BADGE, CONFIDENT = '<span class="badge unsure">Unsure</span>', '<span class="badge no">The source says otherwise</span>'
QUEUE = "/p/newsroom/claims/?status="


@pytest.fixture
def unsure(add_claim):
    return finish_check(add_claim(), replace(REFUTED, judgement=Judgement(0.3, 0.45, 0.25), proposals=()))


def test_its_page_offers_each_verdict_alike(desk, unsure):
    page = desk.get(unsure.get_absolute_url()).text
    assert BADGE in page
    assert "Confirm the verdict" not in page
    assert 'data-key="a"' not in page
    choices = page.partition('class="verdicts"')[2].partition("</div>")[0]
    assert "primary" not in choices
    assert [form.count('value="confirmed"') for form in choices.split("<form")[1:]] == [1, 0, 0]


def test_the_queue_calls_it_unsure_until_someone_decides(desk, unsure):
    assert (BADGE in (page := desk.get(QUEUE).text), CONFIDENT in page) == (True, False)
    choice = {"decision": "confirmed", "verdict": "REFUTES", "version": unsure.version}
    desk.post(f"{unsure.get_absolute_url()}decide/", choice)
    assert (BADGE in (page := desk.get(QUEUE).text), CONFIDENT in page) == (False, True)


def test_an_article_marks_it_as_unsure_and_to_be_decided(desk, add_claim):
    leaning_to_true = replace(REFUTED, judgement=Judgement(0.5, 0.3, 0.2), proposals=())
    page = desk.get(article_around(finish_check(add_claim(), leaning_to_true)).get_absolute_url()).text
    assert 'class="standing unsure" href' in page
    assert "standing backed" not in page
    assert "Next to decide" in page
    assert "1 to decide" in desk.get("/p/newsroom/articles/").text


def test_its_history_tells_of_a_leaning(desk, unsure):
    page = desk.get(unsure.get_absolute_url()).text
    assert ("was unsure, but leaned" in page, "found that" in page) == (True, False)
