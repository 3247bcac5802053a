"""The editor, the suggestions and the API. The browser test runs the real explainer; these put a simple one there."""

from types import SimpleNamespace

import pytest
from lxml import html

from factcheck.claims import changes
from factcheck.jobs import inference, running
from factcheck.jobs.models import Job
from publishing import drafts, explaining, outlets, suggestions
from publishing.models import Draft
from tests.support import HTMX, SOURCE


def fields_of(response):
    """What a browser would send from the editor on this page."""
    (form,) = html.fromstring(response.text).xpath("//form[starts-with(@data-draft, 'fact-check')]")
    return {name: value.removeprefix("\n") for name, value in form.form_values()}


@pytest.fixture
def editor(reviewed):
    return f"{reviewed.get_absolute_url()}publication/edit/"


@pytest.fixture
def address(reviewed):
    return f"/api/v1/projects/newsroom/claims/{reviewed.pk}/publication/"


@pytest.fixture
def work(monkeypatch):
    """Run the waiting explanation. By default it is the last sentence."""

    def last_sentence(claim, sentences, models, selector):
        return [SimpleNamespace(text=sentences[-1], sources=(len(sentences) - 1,))]

    def run(explain=last_sentence):
        monkeypatch.setattr(inference, "load_pipeline", lambda: SimpleNamespace(models=None))
        monkeypatch.setattr(explaining, "explain", explain)
        assert running.run_batch("gpu", "test")

    return run


def test_a_stale_tab_loses_neither_text(editor, reviewed, desk, colleague, write):
    mine = {**fields_of(desk.get(editor)), "explanation": "Mine.\r\nAll mine.", "sources-1-title": "My own source"}
    write(seat=colleague, explanation="Theirs.")
    refused = desk.post(editor, mine)
    assert refused.status_code == 409
    assert "Colm has saved draft 1" in refused.text
    assert "Theirs." in refused.text
    for _ in range(2):
        saved = desk.post(editor, fields_of(refused), follow=True)
    draft = drafts.latest(reviewed)
    assert (draft.version, draft.explanation) == (2, "Mine.\nAll mine.")
    assert [source["title"] for source in draft.sources] == [SOURCE.title, "My own source"]
    assert "Theirs." in saved.text, "in the history"


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        ({"url": "javascript:alert(1)"}, "must be one web address"),
        ({"sources-0-url": "data:text/html,x"}, "Source 1&#x27;s link"),
        ({"sources-0-date": "May"}, "valid date"),
        ({"sources-1-cited": "on"}, "Source 2 is cited"),
        ({"headline": "x" * 301}, "limit of 300"),
        ({"speaker": "a\0b"}, "Null characters"),
        ({"rating": "Splendid"}, "must be one of"),
        ({"explanation": "My words. [7]"}, "no source 7"),
        ({"sources-TOTAL_FORMS": ""}, "Check the sources"),
    ],
)
def test_bad_input_is_refused_and_the_text_is_kept(editor, desk, wrong, words):
    answer = desk.post(editor, {**fields_of(desk.get(editor)), "explanation": "My words.", **wrong}, headers=HTMX)
    assert (answer.status_code, Draft.objects.count()) == (422, 0)
    assert words in answer.text
    assert "My words." in answer.text


@pytest.mark.parametrize(
    ("asked", "text", "sentence"),
    [
        ({"basis": "evidence"}, "It reopened in May 2021. [1]", "It reopened in May 2021."),
        ({"basis": "notes"}, "They said 2021.", "They said 2021."),
        ({"basis": "ruling", "ruling": "🚀 We asked.\r\n\r\nIt was [1]\r\nshut."}, "It was shut.", "It was [1] shut."),
    ],
)
def test_each_suggested_sentence_links_to_its_source(address, reviewed, reviewer, api, work, asked, text, sentence):
    changes.comment(reviewed, "I rang the council. They said 2021.", by=reviewer.user)
    for _ in range(2):
        assert api.post(f"{address}suggestion/", asked).json()["status"] == "queued"
    assert reviewed.suggestions.count() == 1
    work()
    found = api.get(f"{address}suggestion/").json()
    assert (found["status"], found["text"], found["sentences"]) == ("done", text, [sentence])
    assert found["lines"] == [{"text": text, "sources": [0]}]


def test_reruns_and_failures_touch_neither_the_draft_nor_the_ruling(editor, reviewed, reviewer, desk, write, work):
    def fail(*arguments, **options):
        raise RuntimeError("out of memory")

    def ask(ruling):
        return desk.post(editor.replace("edit", "suggestion"), {"basis": "ruling", "ruling": ruling}, headers=HTMX)

    write(explanation="My words.")
    assert "No worker is running" in ask("A first ruling.").text
    ask("A second ruling.")
    assert reviewed.suggestions.earliest("id").job.state == Job.State.CANCELLED
    work(fail)
    page = desk.get(editor)
    assert "out of memory" in page.text
    assert "A second ruling." in page.text
    ask("12345")
    work()
    assert "No sentence of it could be used" in desk.get(editor).text
    suggestions.request(reviewed, basis="evidence", seat=reviewer)
    work()
    assert fields_of(desk.get(editor))["explanation"] == "My words."
    for ruling, words in [(" ", "Paste the text"), ("x" * 100_001, "limit of 100,000")]:
        assert words in ask(ruling).text
    assert reviewed.suggestions.count() == 4


def test_an_admin_sets_the_rules_on_the_page(admin, browser_of):
    boss, address = browser_of(admin), "/p/newsroom/publications/rules/"
    assert "Mostly false\nHalf true" in boss.get(address).text
    refused = boss.post(address, {"name": "The Courier", "scale": "Nonsense"})
    assert (refused.status_code, "Nonsense" in refused.text) == (422, True)
    boss.post(address, {"name": "The Courier", "scale": "Nonsense\r\n\r\n Right ", "needs_approval": "on"})
    outlet = outlets.outlet_of(admin.project)
    assert (outlet.ratings, outlet.needs_approval) == (["Nonsense", "Right"], True)


def test_the_whole_round_by_the_api(address, api, api_of, admin, client):
    boss, root = api_of(admin), "/api/v1/projects/newsroom/"
    rules = {**boss.get(f"{root}publications/rules/").json(), "scale": ["No", "Yes"], "needs_approval": True}
    assert boss.put(f"{root}publications/rules/", rules).json() == rules
    start = api.get(address).json()
    assert (start["version"], start["ratings"], start["public_url"]) == (0, ["No", "Yes", "Unproven"], None)
    assert api.post(f"{address}publish/", {"version": 0}).status_code == 409

    written = {**start, "rating": "No", "explanation": "It was shut. [1]"}
    written["sources"][0]["cited"] = True
    saved = api.put(address, written).json()
    assert (saved["version"], saved["unfinished"], saved["awaits_approval"]) == (1, [], True)
    assert api.put(address, saved).json()["version"] == 1
    assert api.put(address, {**written, "headline": "Stale"}).status_code == 409
    assert api.post(f"{address}publish/", {"version": 1}).status_code == 400
    assert boss.post(f"{address}approve/", {"version": 1}).json()["approved_by"] == ["ada"]
    live = api.post(f"{address}publish/", {"version": 1}).json()
    assert SOURCE.title in client.get(live["public_url"]).text
    assert live["public_url"].encode() in api.get(f"{root}exports/claimreview/").getvalue()
    assert [row["state"] for row in api.get(f"{root}publications/").json()["results"]] == ["published"]

    gone = api.post(f"{address}withdraw/", {"version": 1, "why": "A mistake."}).json()
    assert (gone["state"], gone["notice"], client.get(gone["public_url"]).status_code) == ("withdrawn", None, 410)
    assert [f"{entry['who']} {entry['what']}" for entry in api.get(f"{address}history/").json()["results"]] == [
        "Rita saved draft 1",
        "Ada approved draft 1",
        "Rita published draft 1",
        "Rita withdrew it",
    ]
