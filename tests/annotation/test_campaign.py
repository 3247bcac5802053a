"""From an article to labelled claims."""

import datetime
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest
from django.utils import timezone

from annotation.campaign import citing, sending, upkeep
from annotation.campaign.dashboard import dashboard
from annotation.labelling import adjudication, assignment, rules, statistics, waves
from annotation.models import Item, Label, Statement
from annotation.tasks import WORK
from correction import purge, reviews
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.nlp.inputs import Passage
from tests.labelling import (
    BUILT,
    DAY,
    NO,
    PORTO,
    SANK,
    UNSURE,
    YES,
    add_statement,
    answer,
    exported,
    import_labels,
    judge,
    take,
)
from tests.support import HTMX, SECRET, at_once, finish_check, run_jobs, traces

ROOT, API = "/p/newsroom/label/", "/api/v1/projects/newsroom/"
LATER = Passage("The Porto ferry was raised in 2025.", "Raised", "raised", 0, date=datetime.date(2025, 1, 1))


def ready():
    """As if the scopes had been gathered, for tests that are not about the models."""
    Item.objects.filter(hold="preparing").update(hold="", is_open=True)


def write(seat):
    nomination = answer(seat, "nominate", paragraph=citing.key_of(BUILT))
    ready()
    extraction = answer(
        seat, "extract", claims=["The ferry was built in Porto.", " ", "The  ferry was built in Porto."]
    )
    mutation = answer(
        seat, "mutate", mutations={"more_general": ["The ferry is Portuguese."], "negate": ["", "No ferry was built."]}
    )
    ready()
    return nomination, extraction, mutation


def table(project, title):
    made = dashboard(project)
    return next(one.rows for one in [*made.agreement, made.people] if one.title == title)


def test_from_an_article_to_a_dataset(add_corpus, anna, ben, project):
    add_corpus([BUILT, SANK])
    write(anna)
    assert take(ben, "nominate") is None
    assert take(ben, "own") is take(anna, "claims") is None
    for seat, task in [(anna, "own"), (ben, "claims")] * 2:
        is_true = "Portuguese" in take(seat, task).item.statement.text
        judge(seat, YES if is_true else NO, [[BUILT]] if seat == anna else [[BUILT, SANK], [BUILT]], task)
    parent = Statement.objects.get(item__task="mutate")
    assert {(row["claim"], row["label"], row["source"], row["mutated_from"]) for row in exported(project)} == {
        ("The ferry is Portuguese.", YES, "ferry_0", int(parent.reference)),
        ("No ferry was built.", NO, "ferry_0", int(parent.reference)),
    }
    assert sorted(exported(project)[0]["evidence"]) == [["ferry_0"], ["ferry_0", "ferry_1"]]
    assert waves.progress(anna, None) == {
        "nominate": 1,
        "extract": 1,
        "mutate": 2,
        "own": 2,
        "claims": 0,
        "questions": 0,
    }
    assert {statement.date for statement in Statement.objects.all()} == {DAY}
    Label.objects.update(seconds=40)
    charts = {chart.title: dict(chart.rows) for chart in dashboard(project).charts}
    assert len(charts) == 8
    assert charts["Kind of variation against label"] == {"Negate": [0, 1, 0], "More general": [1, 0, 0]}
    assert (charts["Labels per claim"]["2"], charts["Passages per evidence set"]["2"]) == ([2], [2])


def test_imported_variations_are_charted_whichever_file_gives_their_kind(project):
    rows = [{"id": n, "claim": f"Claim {n}.", "annotator": "kim", "label": YES} for n in range(3)]
    import_labels(project, [rows[0] | {"mutation": "negate"}, *rows[1:]])
    import_labels(project, [rows[1] | {"mutation": "rephrase", "annotator": "lee"}])
    charts = {chart.title: dict(chart.rows) for chart in dashboard(project).charts}
    assert charts["Kind of variation against label"] == {"Rephrase": [1, 0, 0], "Negate": [1, 0, 0]}


def test_undo_puts_away_what_an_answer_made_unless_it_has_been_built_on(add_corpus, anna, ben, browser_of):
    add_corpus([BUILT, SANK])
    _, extraction, mutation = write(anna)
    with pytest.raises(Conflict, match="built on"):
        assignment.undo(anna, "extract", extraction.pk)
    assignment.undo(anna, "mutate", mutation.pk)
    assert take(ben) is None
    assert "No ferry was built.</textarea>" in browser_of(anna).get(f"{ROOT}mutate/").text
    assignment.undo(anna, "extract", extraction.pk)
    assert take(anna, "mutate") is None


def test_an_item_that_becomes_ready_while_the_page_is_made_is_shown(add_corpus, anna, browser_of, monkeypatch):
    add_corpus([BUILT])
    answer(anna, "nominate", paragraph=citing.key_of(BUILT))
    browser, listed = browser_of(anna), statistics.listed
    assert "Gathering passages" in browser.get(f"{ROOT}extract/").text
    monkeypatch.setattr(statistics, "listed", lambda *arguments: ready() or listed(*arguments))
    assert 'id="answer"' in browser.get(f"{ROOT}extract/").text


def test_each_article_is_sampled_once_for_a_person(add_corpus, anna):
    add_corpus(*([replace(BUILT, page=f"p{n}")] for n in range(12)))
    pages = []
    while held := take(anna, "nominate"):
        pages.append(held.item.scope.page)
        assignment.skip(anna, held)
    assert sorted(pages) == sorted(f"p{n}" for n in range(12))


@pytest.mark.slow
def test_a_scope_is_gathered_by_a_job_and_holds_nothing_newer_than_its_claim(
    add_corpus, anna, ben, project, browser_of
):
    others = [[Passage(f"Ships of class {n} were built in Porto.", "Ships", f"s{n}", 0, date=DAY)] for n in range(12)]
    add_corpus([BUILT, SANK], [PORTO], [LATER], *others)
    item = add_statement(project, "The ferry was built in Porto, Portugal.", passages=())
    assert "No worker is running" in browser_of(anna).get(f"{ROOT}claims/").text
    run_jobs("search", "gpu")
    one, other = (WORK["claims"].shown(take(seat).item_id, seat.user)["passages"] for seat in (anna, ben))
    pages = {passage["page"] for passage in one}
    assert (len(one), "porto" in pages, pages & {"raised", "ferry"}) == (8, True, set())
    assert one != other
    assert Item.objects.get(pk=item.pk).machine_verdict == YES


def test_the_server_demands_real_evidence_of_the_claims_time(add_corpus, anna, project, browser_of):
    item = add_statement(project, passages=())
    add_corpus([BUILT, SANK], [LATER])
    for value, sets, fields, message in [
        (YES, [[]], {}, "need evidence"),
        (NO, [[replace(SANK, text="Made up.")]], {}, "no longer in the corpus"),
        (NO, [[LATER]], {}, "newer than the claim"),
        (UNSURE, [], {"condition": "If so."}, "goes with Supports or Refutes"),
    ]:
        with pytest.raises(Refusal, match=message):
            judge(anna, value, sets, **fields)
    client = browser_of(anna)
    refused = client.post(f"{ROOT}claims/{item.pk}/", {"turn": 1, "value": YES}, headers=HTMX)
    assert (refused.status_code, refused["HX-Retarget"]) == (422, "#refusal")
    found = client.get(f"{ROOT}claims/{item.pk}/passages/", {"q": "Porto ferry"}).text
    assert (SANK.text in found, LATER.text in found) == (True, False)
    assert SANK.text in client.get(f"{ROOT}claims/{item.pk}/passages/", {"around": citing.key_of(BUILT)}).text

    label = judge(anna, NO, [[SANK], [BUILT, SANK], [SANK, BUILT]])
    assert [len(one) for one in label.details["evidence"]] == [1, 2]
    assignment.undo(anna, "claims", label.pk)
    assert client.get(f"{ROOT}claims/").text.count(" checked>") == 3


def test_unlabelled_claims_and_the_current_wave_come_first_and_an_author_changes_nothing(
    anna, ben, cleo, admin, project
):
    old = add_statement(project)
    waves.start(admin, number=1, name="", deadline=timezone.now())
    labelled = add_statement(project)
    Item.objects.filter(pk=old.pk).update(draw=0.5, priority=1.5)
    assert judge(cleo).item == labelled
    own = add_statement(project, author=anna)
    judge(anna, task="own")
    own.refresh_from_db()
    assert (own.priority > 2, own.taken) == (True, 0)
    assert judge(ben).item == own

    with pytest.raises(Conflict):
        waves.start(admin, number=1, name="Twice", deadline=timezone.now())
    waves.start(admin, number=2, name="", deadline=timezone.now())
    assert take(admin).item == old
    assert waves.progress(ben, waves.current(project))["claims"] == 0


def test_many_at_once_fill_each_claim_exactly(transactional_db, project, seat_for):
    items, seats = [add_statement(project) for _ in range(6)], [seat_for(f"p{n}", "annotator") for n in range(16)]

    def work(seat):
        while take(seat):
            judge(seat, condition="Porto is in Portugal." * (not take(seat).item.statement.is_condition))

    assert at_once(*(partial(work, seat) for seat in seats)) == [None] * 16
    assert Item.objects.count() == 2 * len(items)  # those who state the same condition share it
    assert set(Counter(Label.objects.values_list("item", flat=True)).values()) == {2}


def test_a_condition_is_a_claim_whose_evidence_completes_the_originals(anna, ben, admin, project):
    rules.change(admin, labels_per_claim=1)
    add_statement(project, "The ferry is Portuguese.", wanted=1)
    label = judge(anna, YES, condition="Porto is in Portugal.")
    assert exported(project) == []
    assignment.undo(anna, "claims", label.pk)
    assert take(ben) is None
    judge(anna, YES, condition="Porto is in Portugal.")

    condition = take(ben).item
    judge(ben, YES, [[PORTO]])
    assert [row["evidence"] for row in exported(project)] == [[["ferry_0", "porto_3"]], [["porto_3"]]]
    assert [(row["label"], row["context"]) for row in exported(project, "nli", double_conditions=True)][:2] == [
        (YES, [BUILT.text, PORTO.text]),
        (YES, [BUILT.text, "Porto is in Portugal."]),
    ]
    doubled = exported(project, evidence="text", double_conditions=True)
    assert [(row["label"], row["claim"]) for row in doubled][1] == (UNSURE, "The ferry is Portuguese.")
    assert len({row["id"] for row in doubled}) == 3
    adjudication.adjudicate(admin, condition, NO, "", WORK["claims"].values)
    assert exported(project)[0]["label"] == UNSURE


def test_a_flagged_claim_is_out_until_it_is_repaired_and_old_labels_stay_behind(anna, ben, admin, project):
    item = add_statement(project, "The fery sank.")
    reference = item.statement.reference
    judge(anna)
    upkeep.flag(ben, take(ben), "A typo.")
    assert (take(ben), take(admin), exported(project)) == (None, None, [])
    upkeep.repair(admin, item, act="restored")
    upkeep.flag(ben, take(ben), "Still a typo.")
    with pytest.raises(Refusal, match="Say why"):
        upkeep.repair(admin, item, act="dropped")
    upkeep.repair(admin, item, act="reworded", text="The ferry sank.", why="Spelling")
    with pytest.raises(Conflict):
        upkeep.repair(admin, item, act="restored")
    assert [str(event) for event in upkeep.history(item)][-2:] == ["Ben flagged it", "Ada reworded it"]
    assert exported(project) == []
    assert judge(anna, NO).item == judge(ben, NO).item != item
    assert [(row["id"], row["claim"], row["label"]) for row in exported(project)] == [
        (int(reference), "The ferry sank.", NO)
    ]


def test_practice_takes_no_place_and_reaches_no_figure(add_corpus, seat_for, anna, project):
    learner = seat_for("pia", "practice")
    real = add_statement(project, wanted=1)
    add_corpus([BUILT, SANK])
    write(learner)
    judge(learner, NO, task="own")
    judge(learner, NO, condition="So they say.")
    ready()
    assert waves.progress(learner, None)["claims"] == 1
    assert take(anna, "extract") is None
    assert take(anna, "nominate") is not None
    assert judge(anna).item == real
    assert take(anna) is None
    assert [row["label"] for row in exported(project, "labels")] == [row["label"] for row in exported(project)] == [YES]
    assert [row[0] for row in table(project, "Leaderboard")] == ["Anna"]


def test_gold_is_hidden_scores_people_and_changes_no_data(anna, ben, cleo, admin, project, api_of):
    gold = add_statement(project, wanted=1)
    with pytest.raises(Refusal, match="agreed or settled"):
        upkeep.set_gold(admin, gold, True)
    judge(anna)
    upkeep.set_gold(admin, gold, True)
    rules.change(admin, gold_percent=100)
    add_statement(project)
    first = api_of(ben).post(f"{API}label/claims/next/").json()["next"]
    assert judge(ben, NO).item == judge(cleo).item == gold
    second = api_of(ben).post(f"{API}label/claims/next/").json()["next"]
    assert first["subject"].keys() == second["subject"].keys()
    assert {row[0]: row[-1] for row in table(project, "Leaderboard")} == {
        "Anna": "–",
        "Ben": "0 of 1",
        "Cleo": "1 of 1",
    }
    assert ([row["label"] for row in exported(project)], statistics.agreement_of(project, "claims").labels) == (
        [YES],
        1,
    )


def test_agreement_before_and_after_cleaning_by_wave_and_with_the_machine(anna, ben, admin, project):
    waves.start(admin, number=1, name="Spring", deadline=timezone.now() + datetime.timedelta(days=1))
    rules.change(admin, quota_extract=0, quota_mutate=0, quota_own=0, quota_claims=3)
    for first, second in [(YES, YES), (NO, NO), (YES, NO)]:
        item = add_statement(project)
        judge(anna, first)
        label = judge(ben, second)
    adjudication.withdraw(admin, item, label.pk, "A slip.")
    Item.objects.update(machine_verdict=YES)
    assert [row[:3] for row in table(project, "Before and after cleaning")] == [
        ["As given", "3", "66.7%"],
        ["After cleaning", "2", "100.0%"],
    ]
    assert table(project, "By wave")[0][:3] == ["Wave 1: Spring", "3", "66.7%"]
    assert table(project, "People and the machine")[0][1:3] == ["3", "66.7%"]
    assert table(project, "Leaderboard") == [["Anna", 3, "Met", "–"], ["Ben", 2, "Not yet", "–"]]


def test_the_desks_claims_are_labelled_blind_and_purged_with_their_snapshots(add_claim, reviewer, admin, anna, api_of):
    claim, _ = finish_check(add_claim(f"{SECRET} bridge reopened in 2019.")), add_claim(evidence=None)
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    boss = api_of(admin)
    boss.post(f"{API}snapshots/", {"name": "before", "format": "fever"})
    assert [boss.post(f"{API}campaign/send/", {"reviewed": True}).json() for _ in range(2)] == [
        {"sent": 1},
        {"sent_before": 1},
    ]
    assert sending.send_claims(admin, claim=claim.pk + 1) == {"nothing_to_cite": 1}
    handed = api_of(anna).post(f"{API}label/claims/next/")
    assert not [word for word in [NO, "verdict", "reopened in 2021"] if word in handed.text]
    handed = handed.json()["next"]
    judgement = {"turn": 1, "value": NO, "evidence": [[handed["subject"]["passages"][0]["key"]]], "condition": SECRET}
    api_of(anna).post(f"{API}label/claims/{handed['item']}/", judgement)
    assert Item.objects.get(statement__reference="c1").machine_verdict == NO

    boss.post(f"{API}snapshots/", {"name": "after", "format": "labels"})
    purge.purge_claim(claim, admin)
    assert [str(one) for one in admin.project.snapshots.all()] == ["before"]
    assert not [place for place in traces() if "sqlite" not in place]


def test_guides_can_be_rewritten_and_stay_text(admin, anna, browser_of, api_of):
    add_statement(admin.project, "<script>alert(1)</script>")
    browser_of(admin).post(f"{ROOT}claims/guide/", {"second": "<b>Read twice."})
    page = browser_of(anna).get(f"{ROOT}claims/").text
    assert all(words in page for words in ["&lt;b&gt;Read twice.", "Go by the passages alone", "&lt;script&gt;alert"])
    mine = api_of(anna).get(f"{API}labelling/progress/").json()["tasks"]["claims"]
    assert (mine["golden_rules"][1], mine["quota"]) == ("<b>Read twice.", 35)


def test_a_file_can_serve_as_gold(admin, anna, browser_of):
    rows = [
        {"id": 1, "claim": "It sank.", "label": YES, "evidence": SANK.text},
        {"id": 2, "claim": "It rose.", "label": ""},
    ]
    file = import_labels(admin.project, rows)
    browser_of(admin).post(f"/p/newsroom/campaign/files/{file.pk}/send/", {"gold": ""})
    judge(anna, NO, [[Passage(SANK.text)]])
    assert take(anna) is None
    assert table(admin.project, "Leaderboard")[0][-1] == "0 of 1"
    assert "It sank." in browser_of(admin).get(f"{ROOT}claims/conflicts/?state=gold").text


def test_an_empty_task_says_what_to_do_and_a_used_project_can_be_purged(admin, anna, browser_of, add_corpus):
    assert all("Nothing is waiting" in browser_of(anna).get(f"{ROOT}{task}/").text for task in WORK)
    add_corpus([BUILT, SANK])
    write(anna)
    judge(admin, condition="So they say.")
    upkeep.repair(admin, take(admin).item, act="reworded", text="Another ferry.")
    import_labels(admin.project, [{"claim": "It sank.", "label": YES}])
    purge.purge_project(admin, "newsroom")
    assert [*Item.objects.all(), *Statement.objects.all()] == []
