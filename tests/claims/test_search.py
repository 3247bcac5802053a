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
    "大桥于2018年重新开放了，新iPhone也到了。東京タワー 서울에서 ปี1997แล้ว 🤣lol",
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
    "新重": [],
    "桥": [2],
    "于": [2],
    "也": [2],
    "重新开放": [2],
    "重新到了": [],
    "2018": [2],
    "2018年": [2],
    "201": [],
    "018年": [],
    "IPHONE": [2],
    "ipho": [2],
    "phone": [],
    "タワー": [2],
    "서울": [2],
    "1997": [2],
    "แล้ว": [2],
    "lol": [2],
    "mar": [],
    "大桥于2018年重新开放了，新 2019": [],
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


def found(seat, words):
    return list(queue.matching(seat, queue.Filters(q=words)))[::-1]


def asks_the_index(seat, words):
    query = str(queue.matching(seat, queue.Filters(q=words)).query)
    return "claims_words" in query or "@@" in query


@pytest.mark.parametrize("way", ["a short list", "a large import", "a small import", "the index"])
def test_each_way_finds_the_same(way, request, monkeypatch, add_claim, reviewer, seat_for):
    claims = [add_claim(TEXTS[0], speaker="The mayor")]
    claims += [add_claim(text, speaker="The mayor") for text in TEXTS[1:3]]
    add_claim(TEXTS[0], seat_for("otto", "admin", project=create_project(name="Other", by=None)))
    claims.append(add_claim(TEXTS[3], speaker="The mayor"))
    if way != "a short list":
        request.getfixturevalue("every_list_is_long")
    if way == "a large import":
        monkeypatch.setattr(search, "MOST_UNINDEXED", 3)
    if way == "the index":
        index_all()
    for words in ("rose", "重新"):
        assert asks_the_index(reviewer, words) == (way in ("a small import", "the index"))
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
    assert not asks_the_index(reviewer, "bridge")


def test_a_search_finds_the_newest_claims_too_and_is_paged(monkeypatch, add_claim, api, reviewer):
    monkeypatch.setattr(search, "SAMPLE", 2)
    claims = [finish_check(add_claim()), add_claim("Fares rose.")]
    index_all()
    claims.append(finish_check(add_claim()))
    first = api.get("/api/v1/projects/newsroom/claims/?q=bridge&limit=1").json()
    rows = first["results"] + api.get(first["next"]).json()["results"]
    assert [row["number"] for row in rows] == [claims[0].pk, claims[2].pk]
    assert queue.next_after(claims[2], reviewer, queue.Filters(q="bridge")) == claims[0]


def test_a_purged_claims_words_leave_the_index(transactional_db, every_list_is_long, add_claim, admin):
    claim, kept = add_claim(f"Operation {SECRET} began."), add_claim("The operation began.")
    index_all()
    purge.purge_claim(claim, admin)
    assert (found(admin, SECRET), found(admin, "operation")) == ([], [kept])
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert SECRET[1:] not in str(cursor.execute("SELECT block FROM claims_words_data").fetchall())
