import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from factcheck.api.serializers import claims as shapes
from factcheck.claims.models import Claim
from factcheck.formats.results import result_row
from factcheck.jobs.models import Priority
from tests.support import CLAIM, CORRECTION, REFUTED, SUPPORTED, at_once, finish_check, rows_of

PROJECT = "/api/v1/projects/newsroom"
CLAIMS = f"{PROJECT}/claims/"


def test_submit_poll_review_undo_and_export(api):
    created = api.post(CLAIMS, {"id": "007", "claim": CLAIM, "evidence": "It reopened in 2021."})
    url = f"{CLAIMS}{created.json()['number']}/"
    assert (created.status_code, created.json()["status"], Claim.objects.get().job.priority) == (
        201,
        "checking",
        Priority.PROGRAM,
    )
    finish_check(Claim.objects.get())
    checked = api.get(url).json()
    assert result_row("007", REFUTED).items() <= checked.items()
    assert set(checked) == set(shapes.Claim().fields)

    decision = {"version": checked["version"], "decision": "accepted"}
    decided = api.post(f"{url}review/", decision).json()
    assert (decided["status"], decided["final_text"]) == ("reviewed", CORRECTION)
    assert api.post(f"{url}review/", decision).json() == decided
    (row,) = rows_of(api.get(f"{PROJECT}/exports/corrections/", headers={"Accept": "application/jsonl"}).getvalue())
    assert row.items() <= decided.items()

    assert api.post(f"{url}undo/", {"version": decided["version"]}).json()["status"] == "to_review"
    assert api.post(f"{url}review/", decision).json()["error"]["code"] == "conflict"


def test_assign_comment_revise_recheck_and_history(api, claim, colleague):
    url = f"{CLAIMS}{claim.pk}/"
    assert colleague.user.pk in [person["id"] for person in api.get(f"{PROJECT}/reviewers/").json()["results"]]
    assignment = {"version": claim.version, "owner": colleague.user.pk, "deadline": "2031-02-03T16:30:00Z"}
    state = api.put(f"{url}assignment/", assignment).json()
    assert (state["owner"], state["deadline"]) == (colleague.user.pk, "2031-02-03T16:30:00Z")
    api.post(f"{url}comments/", {"text": "Ring the council."})
    state = api.post(f"{url}recheck/", {"version": state["version"]}).json()
    state = api.put(url, {"version": state["version"], "claim": "It reopened in 2020."}).json()
    assert (state["claim"], state["status"], state["verdict"]) == ("It reopened in 2020.", "checking", None)
    assert [entry["what"].split()[0] for entry in api.get(f"{url}history/").json()["results"]] == [
        "added", "found", "assigned", "commented", "asked", "revised"
    ]  # fmt: skip


@pytest.mark.django_db(transaction=True)
def test_a_submission_repeated_at_once_is_one_claim(api_of, reviewer):
    clients = [api_of(reviewer) for _ in range(6)]
    answers = at_once(*(lambda client=client: client.post(CLAIMS, {"claim": CLAIM}) for client in clients))
    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [201]
    assert {answer.json()["number"] for answer in answers} == {Claim.objects.get().pk}


def test_a_batch_answers_for_each_claim_in_order(api):
    batch = [
        {"id": "a", "claim": "One."},
        {"claim": ""},
        "text",
        {"id": "a", "claim": "One."},
        {"id": "a", "claim": "Two."},
    ]
    results = api.post(f"{CLAIMS}batch/", {"claims": batch}).json()["results"]
    assert [result["outcome"] for result in results] == ["added", "refused", "refused", "skipped", "refused"]
    assert results[0]["number"] == results[3]["number"] == Claim.objects.get().pk
    assert "already belongs" in results[4]["reason"]


def test_a_file_can_be_uploaded(api):
    file = io.BytesIO(b"id;claim\n1;One.\n2;\n")
    file.name = "claims.csv"
    report = api.post(f"{PROJECT}/uploads/", {"file": file}, format="multipart").json()
    assert (report["added"], report["problems"]) == (1, ["line 3: the claim is missing or empty"])
    assert len(api.get(CLAIMS, {"upload": report["id"]}).json()["results"]) == 1


def test_cursor_pages_miss_nothing_while_claims_change(api, add_claim):
    numbers = [finish_check(add_claim()).pk for _ in range(5)]
    finish_check(add_claim(), SUPPORTED)
    seen, url = [], f"{CLAIMS}?status=to_review&has_correction=true&limit=2"
    while url:
        page = api.get(url).json()
        for row in page["results"]:
            seen.append(row["number"])
            api.post(f"{CLAIMS}{row['number']}/review/", {"version": row["version"], "decision": "accepted"})
        url = page["next"]
    assert seen == numbers


def test_a_longer_page_takes_no_more_queries(api, add_claim):
    def queries(limit):
        with CaptureQueriesContext(connection) as captured:
            api.get(CLAIMS, {"limit": limit})
        return len(captured)

    for claim in [finish_check(add_claim()) for _ in range(8)]:
        api.post(f"{CLAIMS}{claim.pk}/review/", {"version": claim.version, "decision": "accepted"})
    assert queries(1) == queries(8)


@pytest.mark.parametrize(
    ("method", "url", "body", "status", "words"),
    [
        ("POST", CLAIMS, '{"claim": "cut \\ud83d"}', 400, "half of a character"),
        ("POST", CLAIMS, '{"claim": "a\\u0000b"}', 400, "NUL"),
        ("POST", CLAIMS, "{", 400, "JSON parse error"),
        pytest.param("POST", CLAIMS, "[" * 100_000, 400, "", id="deep"),
        ("POST", CLAIMS, "[]", 400, "JSON object"),
        ("POST", CLAIMS, '{"id": "c1", "claim": "Another."}', 409, "already belongs"),
        pytest.param("POST", CLAIMS, " " * 10_000_001, 413, "10 MB", id="huge"),
        ("POST", f"{CLAIMS}batch/", '{"claims": []}', 400, "claims: "),
        ("GET", f"{CLAIMS}?status=nonsense", "", 400, "status: "),
        ("GET", f"{CLAIMS}?cursor=cD14", "", 404, "cursor"),
        ("GET", f"{CLAIMS}{10**30}/", "", 404, ""),
        ("GET", "/api/v1/nowhere", "", 404, "no such address"),
        ("DELETE", CLAIMS, "", 405, "not allowed"),
        ("GET", f"{PROJECT}/members/", "", 403, "admin role"),
    ],
)
def test_every_error_has_one_shape(api, claim, method, url, body, status, words):
    answer = api.generic(method, url, body, "application/json")
    assert (answer.status_code, list(answer.json()["error"])) == (status, ["code", "message", "fields"])
    assert words in answer.json()["error"]["message"]
