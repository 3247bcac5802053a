import datetime
import io
import json

import pytest

from factcheck.formats.factchecks import read_factchecks
from tests.support import jsonl

URL = "https://example.org/checks/rents"
EXPECTED = ('"Rents" fell.', "False", "Did they?", URL, "The Courier", datetime.date(2024, 3, 14), "Ana Ruiz")
COURIER = {"@type": "Organization", "name": "The Courier"}
REVIEW = {
    "@context": "https://schema.org",
    "@type": "ClaimReview",
    "claimReviewed": "&quot;Rents&quot; fell.",
    "name": "Did they?",
    "url": URL,
    "datePublished": "2024-03-14T09:00:00+01:00",
    "author": [{"@type": "Person", "name": "Ben Ode"}, COURIER],
    "reviewRating": {"@type": "Rating", "ratingValue": 1, "bestRating": 5, "alternateName": "False"},
    "itemReviewed": {"@type": "Claim", "author": {"name": "Ana Ruiz"}, "datePublished": "2020-01-01"},
}
GRAPH = [{"@type": "WebPage", "name": "Checks"}, {**REVIEW, "author": {"@id": "#us"}}, {"@id": "#us", **COURIER}]
SEARCH_ANSWER = {
    "text": '"Rents" fell.',
    "claimant": "Ana Ruiz",
    "claimReview": [
        {"publisher": COURIER, "url": URL, "title": "Did they?", "reviewDate": "2024-03-14", "textualRating": "False"}
    ],
}
CELLS = f'"""Rents"" fell.",False,Did they?,{URL},The Courier,2024-03-14,Ana Ruiz'
FILES = {
    "object": json.dumps(REVIEW, indent=2),
    "list": json.dumps([REVIEW]),
    "graph": json.dumps({"@context": {"name": "schema:name"}, "@graph": GRAPH}, indent=1),
    "feed": json.dumps({"@type": "DataFeed", "dataFeedElement": [{"item": [REVIEW]}, {"item": None}]}),
    "prefixed": json.dumps({key if key[0] == "@" else f"schema:{key}": value for key, value in REVIEW.items()}),
    "search": json.dumps({"claims": [SEARCH_ANSWER]}),
    "flat": json.dumps({"claimReviewed": '"Rents" fell.', "verdict": False, "title": "Did they?", "url": URL})[:-1]
    + ', "publisher": "The Courier", "date": "2024-03-14", "claimant": "Ana Ruiz"}',
    "table": f"Claim,Rating,Title,Link,Publisher,Date,Speaker\n{CELLS}",
    "columns": ",creativeWork_author_name,claimReview_claimReviewed,rating_alternateName,extra_title,claimReview_url,"
    f"claimReview_author_name,claimReview_datePublished,itemReviewed.author.name\n0,Ben Ode,{CELLS}",
}


def read(content):
    return list(read_factchecks(io.BytesIO(content.encode()), "checks"))


@pytest.mark.parametrize("form", FILES)
def test_each_form_gives_the_same_fact_check(form):
    (row,) = read(FILES[form])
    assert (row.claim, row.rating, row.title, row.url, row.publisher, row.date, row.speaker) == EXPECTED
    assert row.id == read(FILES["object"])[0].id


def test_two_claims_in_one_article_have_two_ids_and_a_new_rating_keeps_its_id():
    first, second, again = read(jsonl([REVIEW, {**REVIEW, "claimReviewed": "No."}, {**REVIEW, "reviewRating": None}]))
    assert first.id == again.id != second.id


def test_a_rating_with_no_words_gives_its_scale():
    (row,) = read(json.dumps({**REVIEW, "reviewRating": {"ratingValue": 0, "bestRating": "5"}}))
    assert row.rating == "0 out of 5"


def test_a_bad_review_is_named_and_the_rest_go_through():
    bad = [{**REVIEW, "claimReviewed": " "}, {**REVIEW, "url": "javascript:alert(1)"}]
    good, empty, link, other, last = read(jsonl([REVIEW, {"@graph": bad}, {"@type": "WebPage"}, REVIEW]))
    assert (good.line, other.line, last.line) == (1, 3, 4)
    assert str(empty) == "line 2: item 1: the claim is missing or empty"
    assert str(link).startswith("line 2: item 2: the link")
    assert "missing" in other.reason
