import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factcheck.jobs.kinds import Queue
from tests.support import run_jobs

ROOT = "/api/v1/projects/newsroom"
pytestmark = pytest.mark.slow


def test_an_article_from_upload_to_corrected_text(api):
    text = "Maria Okoro runs the port. 🚀\r\n\r\nShe was born\r\nin **1970**. Thanks for reading!"
    form = {"file": SimpleUploadedFile("a.md", text.encode()), "source_texts": ["Maria Okoro was born in 1972."]}
    article = api.post(f"{ROOT}/articles/", form, format="multipart").json()
    address = f"{ROOT}/articles/{article['number']}/"
    assert article["status"] == "reading"
    run_jobs(Queue.GPU, Queue.SEARCH)

    article = api.get(address).json()
    mark, at = article["marks"][-1], text.index("1970")
    assert (article["status"], article["corrected_text"]) == ("checked", text)
    assert mark["claim"]["claim"] == "Maria Okoro was born in 1970."
    assert mark["edits"] == [{"start": at, "end": at + 4, "text": "1972"}]
    api.post(
        f"{ROOT}/claims/{mark['claim']['number']}/review/",
        {"decision": "accepted", "version": mark["claim"]["version"]},
    )
    assert api.get(f"{address}text/", headers={"Accept": "text/plain"}).text == text.replace("1970", "1972")
    assert api.get(f"{address}word/").content.startswith(b"PK")


def test_without_sources_an_unclear_claim_waits_for_a_person(api):
    text = "Maria Okoro met Jane Smith in 2019. She was born in 1970."
    first, again = (api.post(f"{ROOT}/articles/", {"text": text, "date": "2020-02-03"}) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    address, place = f"{ROOT}/articles/{first.json()['number']}/", {"start": text.index("She"), "end": len(text)}
    assert api.post(f"{address}marks/", place).status_code == 409
    run_jobs(Queue.GPU)

    article = api.get(address).json()
    assert ([sentence["unclear"] for sentence in article["sentences"]], len(article["marks"])) == (["", "She"], 1)
    api.post(f"{address}marks/", {**place, "wording": "Jane Smith was born in 1970."})
    run_jobs(Queue.SEARCH)
    claim = api.get(address).json()["marks"][1]["claim"]
    assert (claim["claim"], claim["date"], claim["evidence"]) == ("Jane Smith was born in 1970.", "2020-02-03", [])
