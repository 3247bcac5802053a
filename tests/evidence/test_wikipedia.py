import datetime
import gzip
import time

import pytest

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web import mediawiki, wikipedia
from factcheck.evidence.web.wikipedia import Wikipedia, WikipediaUnavailable, search_terms
from factcheck.nlp.inputs import Passage
from tests.mediawiki import Reply, Wiki, error, lagging, serving, too_many_requests

CLAIM = "Mill Bridge was painted green in 1999."
BRIDGE = "Mill Bridge crosses the Aire. It opened in 1931.\n== Upkeep ==\nIt was painted {} in 2004."


@pytest.fixture(autouse=True)
def direct(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(mediawiki, "_quiet_until", {})


@pytest.fixture
def wiki():
    with Wiki() as wiki:
        wiki.first = wiki.add("Mill Bridge", BRIDGE.format("red"), "2015-03-01")
        wiki.latest = wiki.add("Mill Bridge", BRIDGE.format("blue"), "2022-06-01")
        yield wiki


def search(wiki, query=CLAIM, limit=10, before=None, contact="desk@example.org"):
    return Wikipedia("en", contact, wiki.api_url).search(query, limit, before and datetime.date.fromisoformat(before))


def test_a_false_claim_finds_the_sentence_deep_in_the_page_with_its_revision(wiki):
    link = wiki.api_url.replace("api.php", f"index.php?title=Mill_Bridge&oldid={wiki.latest}")
    day = datetime.date(2022, 6, 1)
    assert search(wiki, limit=1) == [
        Passage("It was painted blue in 2004.", "Mill Bridge", "Mill_Bridge", 2, link, "Wikipedia", day)
    ]
    assert {request["maxlag"] for request in wiki.requests} == {"5"}


@pytest.mark.parametrize("day", ["2015-03-01", "2022-05-31"])
def test_a_dated_claim_gets_the_revision_that_stood_then(wiki, day):
    passages = search(wiki, before=day)
    assert [passage.text for passage in passages] == [
        "It was painted red in 2004.",
        "Mill Bridge crosses the Aire.",
        "It opened in 1931.",
    ]
    assert {(passage.date, passage.url.rpartition("=")[2]) for passage in passages} == {
        (datetime.date(2015, 3, 1), str(wiki.first))
    }


def test_a_page_with_no_revision_to_show_for_that_day_is_left_out(wiki):
    assert search(wiki, before="2015-02-28") == []
    wiki.add("Mill Bridge", "A libel about paint.", "2016-01-01", hidden=True)
    assert search(wiki, before="2016-06-01") == []


def test_nothing_newer_than_the_day_gets_in_through_an_introduction(wiki):
    for number in range(4):
        wiki.add(f"Mill Bridge {number}", "It is old.", "2010-01-01")
        wiki.add(f"Mill Bridge {number}", "It is new.", "2024-01-01")
    texts = {passage.text for passage in search(wiki, limit=50, before="2023-01-01")}
    assert "It is old." in texts
    assert "It is new." not in texts


def test_an_answer_in_parts_is_followed_to_its_end(wiki):
    for number in range(4):
        wiki.add(f"Mill Bridge {number}", f"It has {number} arches.")
    wiki.extracts_at_once = 2
    assert len({passage.page for passage in search(wiki, limit=50)}) == 5
    assert sum("excontinue" in request for request in wiki.requests) == 2


def test_a_page_of_meanings_is_no_evidence(wiki):
    wiki.add("Mill Bridge (disambiguation)", "Mill Bridge may be one of several.", disambiguation=True)
    assert {passage.title for passage in search(wiki)} == {"Mill Bridge"}


@pytest.mark.parametrize(
    "query",
    [
        "Mill Bridge " + " ".join(f"word{n}" for n in range(200)),
        "NOT Mill Bridge: painted -2004?",
        "was the bridge pink",
    ],
    ids=["long", "operators", "no names"],
)
def test_awkward_queries_still_find_the_page(wiki, query):
    assert search(wiki, query)[0].title == "Mill Bridge"


def test_only_words_are_sent_and_none_means_no_request(wiki):
    assert search_terms('insource:/x*/ "Aire" OR -5') == ["insource x aire 5", "aire"]
    assert search(wiki, "?! " + "x" * 400) == []
    assert wiki.requests == []


def test_requests_carry_the_contact_and_no_password(wiki, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login ana password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    search(wiki, contact="žofie@example.org\r\nX: y")
    assert all("%C5%BEofie@example.org" in sent["User-Agent"] for sent in wiki.headers)
    assert not any("Authorization" in sent or "X" in sent for sent in wiki.headers)


@pytest.mark.parametrize(("language", "contact"), [("en", " "), ("example.org/", "desk@example.org")])
def test_settings_that_cannot_work(language, contact):
    with pytest.raises(Refusal):
        Wikipedia(language, contact)


@pytest.mark.parametrize("busy", [lagging(7), too_many_requests(7)], ids=["maxlag", "429"])
def test_a_busy_server_is_given_the_time_that_it_asks_for(wiki, monkeypatch, busy):
    waits = []
    monkeypatch.setattr(mediawiki.time, "sleep", waits.append)
    wiki.next_replies = [busy]
    assert search(wiki)
    assert waits[:2] == [0, pytest.approx(7, abs=1)]


def test_a_long_wait_holds_for_the_next_search_too(wiki):
    wiki.next_replies = [too_many_requests(600)]
    for _ in range(2):
        with pytest.raises(WikipediaUnavailable, match="asks for a wait"):
            search(wiki)
    assert len(wiki.requests) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lagging(), "busy"),
        (Reply(500, b""), "error 500"),
        (Reply(302, b"", {"Location": "/elsewhere"}), "error 302"),
        (Reply(200, b"<html>Sign in to the guest network</html>"), "not MediaWiki's"),
        (Reply(200, {"query": []}), "not MediaWiki's"),
        (Reply(200, b"{", {"Content-Length": "9"}), "could not be reached"),
        (error("readapidenied"), "readapidenied"),
        (Reply(200, gzip.compress(b" " * 11_000_000, 1), {"Content-Encoding": "gzip"}), "toolarge"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_outage_is_not_taken_for_no_evidence(wiki, reply, cause):
    wiki.outage = reply
    with pytest.raises(WikipediaUnavailable, match=cause):
        search(wiki)
    assert len(wiki.requests) <= mediawiki.ATTEMPTS


def test_a_server_that_says_nothing(monkeypatch):
    monkeypatch.setattr(wikipedia, "MAX_SECONDS", 0.1)
    with serving(lambda request: time.sleep(5)) as port, pytest.raises(WikipediaUnavailable, match="too long"):
        Wikipedia("en", "desk@example.org", f"http://127.0.0.1:{port}/w/api.php").search(CLAIM, 5)
