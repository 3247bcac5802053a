"""From a claim with no evidence to a verdict, with the real models and the demo's corpus."""

import json

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from correction import purge, runs
from factcheck.accounts import tokens
from factcheck.claims import changes, intake
from factcheck.evidence import sources
from factcheck.evidence.web import mediawiki
from factcheck.formats.claims import parse_claim
from factcheck.jobs import running
from factcheck.jobs.models import Priority
from factcheck.nlp.retrieval import candidates
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.retrieval.ranking import Retriever
from factcheck.operations.management.commands.setup import DEMO_CORPUS
from tests.mediawiki import Wiki
from tests.support import HTMX, finish_check, jsonl, rows_of

pytestmark = pytest.mark.slow
LIGHTHOUSE = "Gull Point Lighthouse was built in 1847."
REGATTA = "The 2026 Wexcombe Regatta drew 12,000 visitors."


@pytest.fixture
def corpus(project, capsys):
    call_command("corpus", "add", "demo", str(DEMO_CORPUS), "--dense=off")
    capsys.readouterr()
    return project.corpora.get()


def searched(claim):
    while running.run_batch("search", "test"):
        pass
    claim.refresh_from_db()
    return [passage.page for passage in claim.case.evidence]


def checked(claim):
    searched(claim)
    running.run_batch("gpu", "test")
    claim.refresh_from_db()
    return runs.current_results([claim])[claim.pk]


def test_a_pasted_claim_is_searched_for_and_corrected(corpus, desk, project):
    form = {"claim": LIGHTHOUSE, "evidence-TOTAL_FORMS": 0, "evidence-INITIAL_FORMS": 0}
    assert "Looking for evidence" in desk.post(reverse("paste", args=["newsroom"]), form, follow=True).text
    result = checked(project.claims.get())
    assert (result.correction, result.evidence[0].page) == ("Gull Point Lighthouse was built in 1874.", "lighthouse")


def test_with_nothing_relevant_nothing_is_cited_or_corrected(corpus, add_claim):
    result = checked(add_claim("The Moon is made of cheese.", evidence=None))
    assert (result.verdict, result.evidence, result.correction) == ("NOT ENOUGH INFO", (), None)
    assert result.explanation == "Nothing in the sources bears on this claim."


def test_sources_that_disagree_are_both_shown_and_nothing_is_corrected(corpus, add_claim, desk):
    claim = add_claim(REGATTA, evidence=None)
    result = checked(claim)
    assert {"regatta-club", "regatta-police"} <= {passage.page for passage in result.evidence}
    assert result.correction is None
    assert "This source points the other way" in desk.get(claim.get_absolute_url()).text


def test_a_claim_is_judged_on_what_was_known_then(corpus, add_claim):
    text = "The Alder Street bridge is open to traffic."
    assert "bridge-open" in searched(add_claim(text, evidence=None))
    assert set(searched(add_claim(text, evidence=None, date="2020-01-01"))) == {"bridge-closed"}


def test_the_second_hop_follows_a_name(corpus, pipeline):
    def pages(**parts):
        retriever = Retriever([corpus.open()], pipeline.models, Parts(**parts))
        return {p.page for p in retriever.case("The designer of Gull Point Lighthouse was Scottish.").evidence}

    assert pages() - pages(hop=False) == {"marlowe"}


def test_only_hits_close_to_the_best_are_read_by_the_ranker(corpus):
    index, claim = corpus.open(), "The 2026 Wexcombe Regatta drew 12,000 visitors, the harbour said."
    read = candidates.by_words(index, claim, None, Parts())
    assert {"regatta-club", "regatta-police"} <= {passage.page for passage in read}
    assert set(read) < set(index.search(claim, candidates.FROM_KEYWORDS))


def test_a_person_goes_first_in_both_queues(corpus, reviewer, add_claim):
    intake.submit_many([parse_claim({"claim": REGATTA})], project=reviewer.project, by=reviewer.user)
    mine = add_claim(LIGHTHOUSE, evidence=None)
    running.run_batch("search", "test")
    assert list(reviewer.project.claims.order_by("id").values_list("job__queue", "job__priority")) == [
        ("search", Priority.BULK),
        ("gpu", Priority.PERSON),
    ]
    assert searched(mine)


def test_new_words_get_a_new_search_but_a_reviewers_choice_stands(corpus, add_claim, reviewer, desk, pipeline):
    claim = add_claim(LIGHTHOUSE, evidence=None)
    searched(claim)
    row = parse_claim({"claim": REGATTA, "evidence": claim.evidence})  # as the form sends it back
    changes.revise(claim, row, version=claim.version, by=reviewer.user)
    assert "lighthouse" not in searched(claim)

    result = pipeline.check([claim.case])[0]
    finish_check(claim, result)
    removal = {"version": claim.version, "passage": [p.page for p in result.evidence].index("regatta-police")}
    address = reverse("remove-evidence", args=["newsroom", claim.pk])
    assert [desk.post(address, removal).status_code for _ in range(2)] == [302, 409]
    assert (checked(claim).verdict, claim.origin) == ("SUPPORTS", "chosen")
    changes.recheck(claim, version=claim.version, by=reviewer.user)
    assert "regatta-police" not in searched(claim)


def test_a_reviewer_searches_sees_stances_and_adds_a_passage(corpus, add_claim, desk, admin):
    claim = finish_check(add_claim(REGATTA))
    address = desk.post(f"/p/newsroom/search/?claim={claim.pk}", {"query": "regatta visitors"})["Location"]
    waiting = desk.get(address).text
    assert ("7,000 visitors" in waiting, "says otherwise" in waiting) == (True, False)
    running.run_batch("search", "test")
    assert "The source says otherwise" in desk.get(address, headers=HTMX).text
    search = admin.project.searches.get()
    stances = [(row["page"], row["stance"]) for row in search.results]
    assert ("regatta-club", "SUPPORTS") in stances
    chosen = {"version": claim.version, "search": search.pk, "passages": stances.index(("regatta-police", "REFUTES"))}
    desk.post(reverse("add-evidence", args=["newsroom", claim.pk]), chosen)
    assert (searched(claim), claim.status) == ([None, "regatta-police"], "checking")
    purge.purge_claim(claim, admin)
    assert not admin.project.searches.exists()


def test_the_api_searches_with_a_date_limit(corpus, reviewer, client):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(reviewer.user, 'test', by=None)}"
    address = "/api/v1/projects/newsroom/searches/"
    search = client.post(address, {"query": REGATTA, "before": "2026-08-18"}, "application/json").json()
    running.run_batch("search", "test")
    results = client.get(f"{address}{search['id']}/").json()["results"]
    assert (results[0]["passage"]["page"], results[0]["stance"]) == ("regatta-club", "SUPPORTS")
    assert "regatta-police" not in str(results)


def test_wikipedia_is_asked_only_once_it_is_on_and_an_outage_is_no_verdict(
    corpus, admin, add_claim, settings, monkeypatch
):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(mediawiki, "_quiet_until", {})
    text = "Mill Bridge opened in 1999."
    with Wiki() as wiki:
        settings.WIKIPEDIA_API = wiki.api_url
        revision = wiki.add("Mill Bridge", "Mill Bridge opened in 2001.", "2020-05-01")
        assert "Mill_Bridge" not in searched(add_claim(text, evidence=None))
        assert not wiki.requests
        sources.set_switches(admin, wikipedia=True, wikipedia_language="en", contact="a@example.org", allow_links=False)
        assert searched(claim := add_claim(text, evidence=None))[0] == "Mill_Bridge"
        assert claim.case.evidence[0].url.endswith(f"oldid={revision}")
    assert (searched(claim := add_claim(text, evidence=None)), claim.status) == ([], "failed")
    assert claim.job.error.startswith("Wikipedia could not be searched")


def test_pointers_resolve_against_a_corpus_or_fail_by_name(corpus, project, tmp_path):
    cited = [{"evidence": [[[1, 1, "lighthouse", 1]]]}, {"doc_ids": ["marlowe"]}, {"evidence": [["lighthouse", 9]]}]
    (tmp_path / "in.jsonl").write_text(jsonl({"claim": LIGHTHOUSE, **row} for row in cited))
    call_command("import", "claims", str(tmp_path / "in.jsonl"))
    sentence, whole, missing = project.claims.order_by("id")
    assert list(map(searched, [sentence, whole, missing])) == [["lighthouse"], ["marlowe", "marlowe"], []]
    assert (sentence.evidence[0]["text"], sentence.origin) == ("The tower is 31 metres tall.", "given")
    assert "line 9 of 'lighthouse'" in missing.job.error


def test_correct_retrieves_or_resolves_as_asked(corpus, tmp_path, capsys):
    file = tmp_path / "in.jsonl"
    file.write_text(jsonl([{"claim": "Edith Marlowe was Scottish.", "evidence": [["ferry", 0]]}]))
    for option, page in [("--corpus=demo", "marlowe"), ("--cited-in=demo", "ferry")]:
        call_command("correct", file, option)
        assert json.loads(capsys.readouterr().out)["evidence"][0]["page"] == page
    with pytest.raises(CommandError, match="The corpora are: demo"):
        call_command("correct", file, "--corpus=dmeo")
    with pytest.raises(CommandError, match="Rows not checked: 1"):
        call_command("correct", file)
    assert "add --cited-in" in capsys.readouterr().err


def test_evaluate_scores_retrieval_and_writes_a_fever_submission(corpus, tmp_path, capsys):
    (line,) = [p.line for p in corpus.open().document("lighthouse") if "1874" in p.text]
    rows = [
        {"id": 1, "claim": LIGHTHOUSE, "label": "REFUTES", "evidence": [[[5, 6, "lighthouse", line]]]},
        {"id": 2, "claim": LIGHTHOUSE, "label": "REFUTES", "evidence": [[["lighthouse", line], ["elsewhere", 0]]]},
        {"id": "03", "claim": "The Moon is made of cheese.", "label": "NOT ENOUGH INFO"},
        {"id": 4, "claim": LIGHTHOUSE, "label": "SUPPORTS", "evidence": [[["lighthouse", line]]]},
    ]
    file, answers = tmp_path / "claims.jsonl", tmp_path / "answers.jsonl"
    file.write_text(jsonl(rows))
    call_command("evaluate", file, "--corpus=demo", "--json", f"--submission={answers}")
    report = json.loads(capsys.readouterr().out)
    assert (report["recall_at_5"], report["label_accuracy"], report["fever_score"]) == (2 / 3, 3 / 4, 2 / 4)
    assert (report["true_corrected"], report["unverifiable_corrected"]) == (1, 0)
    first, _, third, _ = rows_of(answers.read_text())
    assert (first["id"], first["predicted_label"], first["predicted_evidence"][0]) == (
        1,
        "REFUTES",
        ["lighthouse", line],
    )
    assert third == {"id": "03", "predicted_label": "NOT ENOUGH INFO", "predicted_evidence": []}

    file.write_text(jsonl([{"id": 1, "claim": LIGHTHOUSE}]))
    with pytest.raises(CommandError, match="add --submission"):
        call_command("evaluate", file, "--corpus=demo")
    call_command("evaluate", file, "--corpus=demo", f"--submission={answers}")
    assert rows_of(answers.read_text()) == [first]
