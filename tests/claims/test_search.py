from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from correction import purge, reviews
from factcheck.accounts.projects import create_project
from factcheck.claims import changes, queue, search
from factcheck.claims.models import Claim
from factcheck.formats.claims import parse_claim
from factcheck.jobs import sweeping
from tests.support import SECRET, finish_check

TEXTS = [
    "Fares rose 3.5% in the war, by ½ a mark.",
    "Warm “Žilina” rose 5.3%, O'Neill says.",
    "大桥重新开放了",
    "The_pier reopened in 20190.",
]
FINDS = {
    "ROSE": [0, 1],
    "fare rose": [0],
    "war": [0],
    "reopen": [3],
    "opened": [],
    "2019": [],
    "pier": [3],
    "3.5": [0],
    "%": [0, 1],
    "o'neill": [1],
    "Žilin": [1],
    "“žilina”": [1],
    "ž(\\": [],
    "½": [0],
    "重新": [2],
    "c3": [2],
    "mayor": [0, 1, 2, 3],
    'rose" OR "pier': [],
    "rose:* | ! ( \\": [],
    "NOT": [],
}


def index_all():
    Claim.objects.update(created_at=timezone.now() - timedelta(hours=1))
    sweeping.sweep()
    assert not Claim.objects.filter(is_indexed=False)


@pytest.fixture
def every_list_is_long(monkeypatch):
    monkeypatch.setattr(search, "SAMPLE", 0)
    monkeypatch.setattr(search, "INDEXED_BY_A_SEARCH", 0)


def found(seat, words):
    return list(queue.matching(seat, queue.Filters(q=words)))[::-1]


@pytest.mark.parametrize("way", ["a short list", "a long list that is not indexed yet", "the index"])
def test_each_way_finds_the_same(way, request, add_claim, reviewer, seat_for):
    claims = [add_claim(TEXTS[0], speaker="The mayor")]
    claims += [add_claim(text, speaker="The mayor") for text in TEXTS[1:3]]
    add_claim(TEXTS[0], seat_for("otto", "admin", project=create_project(name="Other", by=None)))
    claims.append(add_claim(TEXTS[3], speaker="The mayor"))
    if way != "a short list":
        request.getfixturevalue("every_list_is_long")
    if way == "the index":
        index_all()
    query = str(queue.matching(reviewer, queue.Filters(q="rose")).query)
    assert ("claims_words" in query or "@@" in query) == (way == "the index")
    assert {words: list(map(claims.index, found(reviewer, words))) for words in FINDS} == FINDS


def test_the_index_follows_checks_reviews_and_revisions(every_list_is_long, add_claim, reviewer):
    claim = add_claim()
    index_all()
    finish_check(claim)
    assert found(reviewer, "2021") == [claim]
    reviews.decide(claim, reviews.Choice("edited", claim.version, text="The bridge reopened in 2022."), reviewer)
    assert (found(reviewer, "2021"), found(reviewer, "2022")) == ([], [claim])
    reviews.undo(claim, version=claim.version, why="", seat=reviewer)
    changes.revise(claim, parse_claim({"claim": "The lido closed."}), version=claim.version, by=reviewer.user)
    assert (found(reviewer, "bridge"), found(reviewer, "lido")) == ([], [claim])


def test_a_claim_that_is_stored_as_indexed_is_found(every_list_is_long, add_claim, reviewer):
    """As a restore stores it."""
    claim = add_claim()
    Claim.objects.filter(pk=claim.pk).delete()
    claim.is_indexed = True
    claim.save()
    assert found(reviewer, "bridge") == [claim]


def test_common_words_need_no_index(monkeypatch, add_claim, reviewer):
    monkeypatch.setattr(search, "SAMPLE", 2)
    monkeypatch.setattr(search, "COMMON", 1)
    claims = [add_claim(), add_claim("Fares rose."), add_claim()]
    assert found(reviewer, "bridge") == claims[::2]
    assert not Claim.objects.filter(is_indexed=True)


def test_a_search_indexes_the_newest_claims_and_is_paged(monkeypatch, add_claim, api, reviewer):
    monkeypatch.setattr(search, "SAMPLE", 2)
    claims = [finish_check(add_claim()), add_claim("Fares rose.")]
    index_all()
    claims.append(finish_check(add_claim()))
    first = api.get("/api/v1/projects/newsroom/claims/?q=bridge&limit=1").json()
    rows = first["results"] + api.get(first["next"]).json()["results"]
    assert [row["number"] for row in rows] == [claims[0].pk, claims[2].pk]
    assert not Claim.objects.filter(is_indexed=False)
    assert queue.next_after(claims[2], reviewer, queue.Filters(q="bridge")) == claims[0]


def test_a_purged_claims_words_leave_the_index(transactional_db, every_list_is_long, add_claim, admin):
    claim, kept = add_claim(f"Operation {SECRET} began."), add_claim("The operation began.")
    index_all()
    purge.purge_claim(claim, admin)
    assert (found(admin, SECRET), found(admin, "operation")) == ([], [kept])
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert SECRET[1:] not in str(cursor.execute("SELECT block FROM claims_words_data").fetchall())
