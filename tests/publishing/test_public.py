import datetime
import json
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree, html

from correction import reviews
from factcheck.accounts.projects import create_project
from factcheck.claims import changes
from factcheck.nlp.inputs import Passage
from publishing import claim_review, drafts, suggestions
from publishing.models import Release
from tests.support import CLAIM, CORRECTION, REFUTED, SECRET, SOURCE, finish_check, rows_of

ATOM = {"a": "http://www.w3.org/2005/Atom"}
INDEX, FEED = "/public/newsroom/", "/public/newsroom/feed.atom"


def json_ld(response):
    (script,) = html.fromstring(response.text).xpath("//script")
    assert script.get("type") == "application/ld+json"
    return json.loads(script.text)


@pytest.fixture
def review_another(add_claim, reviewer):
    def review(text, result=REFUTED, note=""):
        claim = finish_check(add_claim(text), result)
        reviews.decide(claim, reviews.Choice("accepted", claim.version, note=note), reviewer)
        return claim

    return review


def test_a_stranger_cannot_tell_a_draft_from_nothing(write, publish, review_another, client, desk):
    draft = f"{INDEX}{write(headline=SECRET).publication.key}/"
    nothing = client.get("/public/no-such-project/")
    for address in (INDEX, FEED, draft):
        assert (client.get(address).status_code, client.get(address).text) == (404, nothing.text)

    page = publish(claim=review_another("The pier reopened in 2019."))
    create_project(name="Other", by=None)
    assert [client.get(address).status_code for address in (draft, page.replace("newsroom", "other"))] == [404, 404]
    assert desk.get(draft).status_code == 404
    for address in (INDEX, FEED, page):
        assert "The pier" in (text := client.get(address).text)
        assert SECRET not in text


def test_nothing_of_the_desk_goes_out_unless_it_was_chosen(review_another, reviewer, publish, desk, client):
    private = Passage(f"{SECRET} told us.", title=f"{SECRET}.docx", url=f"https://intranet.example/{SECRET}")
    result = replace(REFUTED, evidence=(private, SOURCE), deciding=(), pairs=(), explanation=SECRET)
    claim = review_another("The pier reopened in 2019.", result, note=SECRET)
    changes.comment(claim, SECRET, by=reviewer.user)
    suggestions.request(claim, basis="ruling", ruling=SECRET, seat=reviewer)
    first, second = drafts.starting_point(claim, None)["sources"]
    page = publish(claim=claim, sources=[first, {**second, "cited": True}], explanation="We asked. [1] It did not. [2]")

    answers = [desk.get(address) for address in (page, INDEX, FEED, "/p/newsroom/claimreview.jsonl")]
    for text in (answer.getvalue().decode().lower() for answer in answers):
        assert not [word for word in (SECRET.lower(), "rita", "/p/newsroom") if word in text]
    tree = html.fromstring(answers[0].text)
    assert tree.find_class("body")[0].text_content() == "We asked. It did not.[1]"
    assert tree.xpath("//sup/a/@href") == ["#source-1"]
    assert SOURCE.title in tree.get_element_by_id("source-1").text_content()
    assert not client.get(page).cookies


def test_the_claim_review_and_the_notice(reviewed, publish, set_rules, client, api, settings):
    settings.PUBLIC_URL = urlsplit("https://desk.example.org")
    set_rules(website="https://courier.example")
    (source,) = drafts.starting_point(reviewed, None)["sources"]
    publish(
        speaker="The Harbour Board",
        speaker_is_organisation=True,
        date=datetime.date(2026, 5, 3),
        url="https://example.org/said",
        explanation="It reopened later. [1]",
        sources=[{**source, "cited": True}],
    )
    page = publish(rating="Mostly false", what_changed="One lane was open.")
    for day, version in ("01", 1), ("09", 2):
        Release.objects.filter(draft__version=version).update(created_at=f"2026-06-{day}T10:00Z")
    change = "One lane was open. The rating changed from “False” to “Mostly false”."
    assert json_ld(client.get(page)) == {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "url": f"https://desk.example.org{page}",
        "headline": f"Mostly false: “{CLAIM}”",
        "author": {"@type": "Organization", "name": "The Courier", "url": "https://courier.example"},
        "datePublished": "2026-06-01T10:00:00+00:00",
        "dateModified": "2026-06-09T10:00:00+00:00",
        "claimReviewed": CLAIM,
        "itemReviewed": {
            "@type": "Claim",
            "text": CLAIM,
            "author": {"@type": "Organization", "name": "The Harbour Board"},
            "datePublished": "2026-05-03",
            "appearance": {"@type": "CreativeWork", "url": "https://example.org/said"},
        },
        "reviewRating": {
            "@type": "Rating",
            "alternateName": "Mostly false",
            "ratingExplanation": CORRECTION,
            **{"ratingValue": 2, "worstRating": 1, "bestRating": 5},
        },
        "reviewBody": "It reopened later.",
        "citation": [
            {
                "@type": "CreativeWork",
                "name": SOURCE.title,
                "url": SOURCE.url,
                "publisher": {"@type": "Organization", "name": SOURCE.publisher},
                "datePublished": "2021-06-01",
                "text": "It reopened in May 2021.",
            }
        ],
        "correction": [{"@type": "CorrectionComment", "text": change, "datePublished": "2026-06-09T10:00:00+00:00"}],
    }
    assert api.get(f"/api/v1/projects/newsroom/claims/{reviewed.pk}/publication/").json()["notice"].split("\n\n") == [
        "Correction, 1 June 2026",
        f"The Harbour Board said on 3 May 2026: “{CLAIM}” Rating by The Courier: Mostly false.",
        f"It should read: “{CORRECTION}”",
        "It reopened later.",
        f"Updated 9 June 2026: {change}",
        f"The full fact-check: https://desk.example.org{page}",
    ]


def test_a_rating_off_the_scale_has_no_number_and_nothing_is_empty(publish, client):
    review = json_ld(client.get(publish(rating="Unproven")))
    assert review["reviewRating"] == {"@type": "Rating", "alternateName": "Unproven", "ratingExplanation": CORRECTION}
    assert review["itemReviewed"] == {"@type": "Claim", "text": CLAIM}
    assert not {"citation", "correction"} & set(review)


def test_markup_stays_text_everywhere(review_another, publish, set_rules, client, desk):
    text = '</script><script>alert(1)</script><!-- "><img src=x> ]]> &amp; 🚀\x0b\u2028.'
    set_rules(name=text, scale=["<img src=x>", "Fine"])
    source = dict.fromkeys(["title", "publisher", "text"], text) | {"cited": True, "url": 'https://a.example/"><img>'}
    fields = dict.fromkeys(["headline", "speaker", "explanation"], text)
    claim = review_another(text)
    publish(claim=claim, rating="<img src=x>", sources=[source], **fields)
    page = publish(claim=claim, rating="Fine", what_changed=text)

    review = json_ld(client.get(page))
    assert review["claimReviewed"] == review["reviewBody"] == review["author"]["name"] == text
    entry = etree.fromstring(client.get(FEED).content).find("a:entry", ATOM)
    assert entry.findtext("a:title", namespaces=ATOM) == text.replace("\x0b", " ")
    own = f"{claim.get_absolute_url()}publication/"
    pages = [desk.get(address).text for address in (page, INDEX, own, f"{own}edit/", "/p/newsroom/publications/")]
    for markup in [*pages, entry.findtext("a:summary", namespaces=ATOM)]:
        tree = html.fromstring(markup.replace("\x0b", ""))
        assert not tree.xpath("//img | //script[not(@src or @type)]")
        assert "<script>alert(1)</script>" in tree.text_content()


def test_the_export_holds_what_is_public_and_imports_again(
    write, publish, review_another, project, tmp_path, monkeypatch
):
    monkeypatch.setattr(claim_review, "AT_ONCE", 2)
    write(headline=SECRET)
    texts = [f"Pier {n} reopened in 2019." for n in range(3)]
    pages = [publish(claim=(last := review_another(text)), speaker="Jo") for text in texts]
    write(claim=last, rating="True")
    call_command("export", "claimreview", "--output", file := tmp_path / "published.jsonl")
    assert [row["claimReviewed"] for row in rows_of(file.read_text())] == texts
    call_command("import", "factchecks", file)
    imported = project.precedents.exclude(file=None).order_by("id")
    assert list(imported.values_list("text", "rating", "speaker", "publisher", "url")) == [
        (text, "False", "Jo", "Newsroom", f"http://127.0.0.1:8000{page}")
        for text, page in zip(texts, pages, strict=True)
    ]


def test_lists_take_no_more_queries_as_they_grow(publish, review_another, desk):
    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            assert b"The bridge" in desk.get(address).getvalue()
        return len(captured)

    addresses = [INDEX, FEED, "/p/newsroom/publications/", "/p/newsroom/claimreview.jsonl"]
    addresses.append("/api/v1/projects/newsroom/publications/")
    publish()
    few = list(map(queries, addresses))
    for n in range(3):
        publish(claim=review_another(f"Pier {n} reopened in 2019."))
    assert list(map(queries, addresses)) == few
