"""Resolution, splits and round trips."""

import hashlib
import io
import json
import os
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.campaign import importing, sending
from annotation.datasets import splits
from annotation.datasets.resolving import Exclusion, rulings
from annotation.labelling import adjudication, waves
from annotation.labelling.resolution import Rule, Vote, identity
from annotation.tasks import WORK
from factcheck.accounts.projects import create_project
from factcheck.formats.jsonl import as_id
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import BadFile
from factcheck.nlp.inputs import Passage
from tests.labelling import (
    BUILT,
    NO,
    PORTO,
    SANK,
    UNSURE,
    YES,
    add_statement,
    export,
    exported,
    import_labels,
    judge,
    take,
)  # fmt: skip
from tests.support import quick, rows_of

API = "/api/v1/projects/newsroom/"
labels = st.sampled_from([YES, NO, UNSURE])
passages = st.sampled_from([passage_record(Passage(f"Text {n}.", page="p", line=n)) for n in range(4)])
votes = st.builds(
    lambda value, sets: Vote(value, {"evidence": sets, "condition": ""}, annotator_id=1),
    labels,
    st.lists(st.lists(passages, min_size=1, max_size=3), max_size=3),
)
texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12).map(lambda t: f"<{t}.")
fcheck_rows = st.lists(
    st.fixed_dictionaries({
        "id": st.integers(0, 10**6), "label": labels, "claim": texts,
        "evidence": st.lists(st.lists(texts, min_size=1, max_size=3), max_size=3),
        "source": st.sampled_from([None, "a_1", "b_c_2"]), "mutated_from": st.none() | st.integers(1, 9),
    }),
    min_size=1, max_size=5, unique_by=lambda row: row["id"],
)  # fmt: skip


def many(count=300):
    return [
        {
            "id": n,
            "claim": f"Claim {n}.",
            "label": [YES, YES, YES, NO, NO, UNSURE][n * n % 7 + n % 2],
            "evidence": [[f"Text {n}."]],
            "source": f"a{n // 4}_{n % 4}",
        }
        for n in range(count)
    ]


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@quick
@given(st.lists(votes, max_size=6), st.sampled_from(Rule), st.just("") | labels, st.randoms())
def test_resolution(given, rule, adjudicated, random):
    outcome, counts = rulings(given, adjudicated, rule, {}), Counter(vote.value for vote in given)
    winners = [label for label, n in counts.items() if n == len(given) or (rule == "majority" and n > len(given) / 2)]
    if not (adjudicated or winners):
        assert outcome == (Exclusion.CONFLICT if given else Exclusion.UNLABELLED)
        return
    ((label, sets),) = outcome
    assert label == (adjudicated or winners[0])
    cited = {identity(one) for vote in given if vote.value == label for one in vote.details["evidence"]}
    assert set(map(identity, sets)) == cited
    assert rulings(random.sample(given, len(given)), adjudicated, rule, {})[0].label == label


@quick
@given(
    st.dictionaries(st.text(max_size=3), st.lists(labels, min_size=1, max_size=9).map(Counter), max_size=60),
    st.sampled_from([(80, 10, 10), (50, 0, 50), (0, 50, 50), (100, 0, 0)]),
    st.sampled_from(splits.Balance),
    st.integers(),
)
def test_splits(articles, shares, balance, seed):
    plan = splits.plan(articles, shares, balance, seed)
    assert plan == splits.plan(dict(reversed(articles.items())), shares, balance, seed)
    assert plan.split_of.keys() == articles.keys()
    dealt = [sum((n for a, n in articles.items() if plan.split_of[a] == s), Counter()) for s in range(3)]
    assert all(room <= has for room, has in zip(plan.room, dealt, strict=False))
    if balance == "stratified":
        assert plan.room == dealt
        assert not [has for has, share in zip(dealt, shares, strict=True) if has and not share]
    else:
        assert all(len(set(room.values())) <= 1 for room in plan.room[1:])


@settings(quick, max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(fcheck_rows)
def test_what_is_exported_imports_and_exports_the_same(db, rows):
    with transaction.atomic():
        first = create_project(name="First", by=None)
        assert import_labels(first, rows).added == len(rows)
        assert [{key: row[key] for key in rows[0]} for row in exported(first, evidence="text")] == rows
        for format, options in [("fcheck", {}), ("fcheck", {"evidence": "text", "card": True}), ("labels", {})]:
            second = create_project(name="Second", by=None)
            assert not import_labels(second, export(first, format, **options)).refused
            assert export(second, format, **options | {"card": False}) == export(
                first, format, **options | {"card": False}
            )
        for format, keys in [("fever", ["id", "label", "claim"]), ("nli", ["label", "claim", "context"])]:
            if content := export(first, format):
                second = create_project(name="Second", by=None)
                import_labels(second, content)
                ours, theirs = (
                    {json.dumps([row[k] for k in keys]) for row in exported(p, format)} for p in (first, second)
                )
                assert ours == theirs
        transaction.set_rollback(True)


def test_conflicts_are_held_back_and_counted_and_one_unsure_vote_wins_nothing(project, anna, ben, cleo, admin, capsys):
    item = add_statement(project, wanted=3)
    judge(anna, YES, [[BUILT, PORTO], [BUILT, SANK]]), judge(ben, YES, [[PORTO, BUILT], [SANK]]), judge(cleo, UNSURE)
    call_command("export", "fcheck")
    assert capsys.readouterr() == ("", "0 rows. Claims left out: 1 labels in conflict.\n")
    (row,) = exported(project, conflicts="majority")
    assert (row["label"], row["evidence"]) == (YES, [["ferry_0", "porto_3"], ["ferry_0", "ferry_1"], ["ferry_1"]])
    assert exported(project, "fever", conflicts="majority")[0]["evidence"][2] == [[item.pk, 3, "ferry", 1]]

    adjudication.adjudicate(admin, item, UNSURE, "", WORK["claims"].values)
    assert exported(project, "fever")[0]["evidence"] == [[[item.pk, None, None, None]]]
    assert exported(project, "nli") == []
    assert sorted(row["context"] for row in exported(project, "nli", simulate_nei=True)) == [[SANK.text], [PORTO.text]]
    raw = export(project, "labels")
    assert not [name for name in [b"anna", b"Anna"] if name in raw]
    copy = create_project(name="Copy", by=None)
    import_labels(copy, raw)
    assert exported(copy, evidence="text") == exported(project, evidence="text")
    assert (import_labels(project, raw).skipped, export(project, "labels")) == (3, raw)


def test_waves_can_be_chosen(project, anna, admin):
    add_statement(project), judge(anna, NO)
    waves.start(admin, number=1, name="", deadline=project.created_at)
    add_statement(project), judge(anna, YES)
    assert [[row["label"] for row in exported(project, waves=w)] for w in ([0], [1], [])] == [[NO], [YES], [NO, YES]]


def test_scifact_keeps_sets_whole_and_pointers_find_their_text(project, add_corpus):
    evidence = [[[1, 1, "ferry", 1]], [[1, 2, "ferry", 0], [1, 2, "porto", 3]]]
    import_labels(project, [{"id": 7, "claim": "It sank.", "label": NO, "evidence": evidence}])
    assert exported(project, "scifact") == []
    add_corpus([BUILT, SANK], [PORTO])
    (claim,), papers = exported(project, "scifact"), {str(p["doc_id"]): p for p in exported(project, "scifact-corpus")}
    cited = [
        [papers[doc]["abstract"][n] for n in r["sentences"]] for doc, its in claim["evidence"].items() for r in its
    ]
    assert cited == exported(project, evidence="text")[0]["evidence"] == [[SANK.text], [BUILT.text, PORTO.text]]
    assert [len(paper["abstract"]) for paper in papers.values()] == [2, 2]
    copy = create_project(name="Copy", by=None)
    import_labels(copy, export(project, "scifact", card=True))
    assert [(row["id"], row["label"], len(row["evidence"])) for row in exported(copy)] == [(7, NO, 2)]


@pytest.mark.parametrize("balance", ["stratified", "uniform"])
def test_an_archive_has_splits_that_share_no_article_and_a_true_card(project, balance):
    import_labels(project, many())
    files = unzipped(export(project, splits=balance, shuffle=True, credit="CC BY 4.0"))
    parts = [rows_of(files[f"{name}.jsonl"]) for name in splits.SPLITS]
    articles = [{row["source"].split("_")[0] for row in part} for part in parts]
    assert sum(map(len, articles)) == len(set.union(*articles))
    for part in parts[1:]:
        counts = Counter(row["label"] for row in part)
        assert 21 <= len(part) <= 36
        assert len(set(counts.values())) == 1 if balance == "uniform" else counts[YES] > counts[UNSURE] > 0
    card = files.pop("README.md").decode()
    assert all(hashlib.sha256(content).hexdigest() in card for content in files.values())
    assert "CC BY 4.0" in card
    assert export(project, shuffle=True) == export(project, shuffle=True) != export(project, shuffle=True, seed=1)


def test_the_page_the_api_the_command_and_a_snapshot_give_the_same_bytes(admin, browser_of, api_of, tmp_path):
    import_labels(admin.project, many(40))
    options = {"format": "nli", "splits": "stratified", "seed": 5, "shuffle": True}
    command = ["export", "nli", "--splits=stratified", "--seed=5", "--shuffle", f"--output={tmp_path}/data.zip"]
    call_command(*command)
    content = (tmp_path / "data.zip").read_bytes()
    assert browser_of(admin).get("/p/newsroom/exports/", {**options, "download": ""}).getvalue() == content
    assert api_of(admin).get(f"{API}exports/dataset/", options).getvalue() == content
    assert "40 rows" in api_of(admin).get(f"{API}exports/dataset/preview/", options).json()["summary"]

    kept = api_of(admin).post(f"{API}snapshots/", {**options, "name": "v1.0"}).json()
    import_labels(admin.project, many(60))
    call_command(*command, "--snapshot=v1.0")
    assert (
        (tmp_path / "data.zip").read_bytes() == api_of(admin).get(f"{API}snapshots/{kept['id']}/").getvalue() == content
    )
    with pytest.raises(CommandError, match="other options"):
        call_command(*command, "--snapshot=v1.0", "--seed=6")
    with pytest.raises(CommandError, match="doubling needs"):
        call_command("export", "fever", "--double-conditions")


def test_imports_go_by_id_and_count_what_they_keep(project, admin, anna):
    votes = (
        'users,labels,claim_id,claim,created\n"1,2,1,3","SUPPORTS,refutes,REFUTES",7,Same .,"1604492158"\n1,,8,Same.,\n'
    )
    file = import_labels(project, votes, "votes.csv")
    assert (file.claims, file.added, file.skipped, file.without_evidence) == (2, 2, 1, 2)
    assert exported(project) == []
    rows = [
        {"id": 7, "claim": "Same.", "label": NO, "evidence": [["A."]]},
        {"id": 7, "claim": "Another.", "label": NO},
        {"id": 7, "claim": "Same.", "label": YES},
        {"id": 9, "claim": "Same.", "label": "maybe"},
        {"id": 9, "claim": "Same.", "verdict": NO, "correction_verdict": None},
        {"id": "007", "claim": "Same.", "label": YES},
    ]
    second = import_labels(project, rows)
    assert [problem[:6] for problem in second.problems] == ["line 2", "line 3", "line 4", "line 5"]
    assert [(row["id"], row["claim"], row["label"]) for row in exported(project)] == [
        ("7", "Same.", NO),
        ("007", "Same.", YES),
    ]
    assert (import_labels(project, rows).added, take(anna)) == (0, None)

    assert sending.send_file(admin, file) == {"sent": 1, "nothing_to_cite": 1}
    assert WORK["claims"].shown(take(anna).item_id, anna.user)["passages"][0]["text"] == "A."
    importing.purge(second, admin)
    assert (exported(project), project.statements.count()) == ([], 2)
    with pytest.raises(BadFile):
        import_labels(project, "")


@pytest.mark.parametrize("text", ["0", "7", "9" * 15, "9" * 16, "007", "1a", "a1", "1.5", "-1", "٣"])
@pytest.mark.parametrize("key", ["id", "mutated_from"])
def test_ids_are_numbers_only_if_all_can_be(project, key, text):
    import_labels(project, [{"id": 5, "claim": "One.", "label": YES, key: text}])
    assert exported(project)[0][key] == as_id(text)


@pytest.mark.parametrize("format", ["fcheck", "fever", "nli", "scifact", "labels"])
def test_a_machine_translation_stays_marked(project, format):
    row = {"claim": "Most je starý.", "label": YES, "evidence": [["Most stojí od roku 1357."]]}
    import_labels(project, [row | {"id": 1, "translator": "a person"}])
    assert "machine_translated" not in rows_of(export(project, format))[0]
    marked = row | {"machine_translated": True}
    import_labels(
        project, [marked | {"id": 2, "claim": "Je nový.", "translator": "a/b"}, marked | {"id": 3, "claim": "Je."}]
    )
    other = create_project(name="Other", by=None)
    import_labels(other, rows_of(export(project, format)))
    marks = [(row["machine_translated"], row["translator"]) for row in rows_of(export(other, "labels"))]
    assert marks == [(False, ""), (True, "a/b"), (True, "an unnamed model")]
    card = zipfile.ZipFile(io.BytesIO(export(project, format, card=True))).read("README.md").decode()
    assert "| Machine translation | `a/b`" in card
    assert "- name: machine_translated" in card


@pytest.mark.slow
def test_exports_load_in_hugging_face_datasets(project, anna, tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    import_labels(project, [*many(60), {"id": 1000, "claim": "Bare.", "label": UNSURE}])
    add_statement(project), judge(anna, YES, [[BUILT, PORTO]])
    for format in ["fcheck", "fever", "nli", "scifact", "scifact-corpus", "labels"]:
        (file := tmp_path / f"{format}.jsonl").write_bytes(content := export(project, format))
        loaded = datasets.load_dataset("json", data_files=str(file), cache_dir=tmp_path / "cache")["train"]
        assert (len(loaded), loaded.column_names) == (len(rows_of(content)), list(rows_of(content)[0]))
        if format != "scifact-corpus":
            call_command("export", format, "--splits=stratified", f"--output={tmp_path / format}")
            parts = datasets.load_dataset(str(tmp_path / format), cache_dir=tmp_path / "cache")
            assert (list(parts), sum(map(len, parts.values()))) == (["train", "validation", "test"], len(loaded))
            assert parts["test"].column_names == loaded.column_names


@pytest.mark.skipif("CTK_FOLDER" not in os.environ, reason="set CTK_FOLDER to the folder of CTKFacts' files")
def test_fchecks_own_files(admin, api_of, capsys):
    folder, figures = Path(os.environ["CTK_FOLDER"]), []
    call_command("import", "labels", folder / "crossannotations.csv")
    for arguments in [[], [folder / "crossannotations.csv"]]:
        capsys.readouterr()
        call_command("agreement", *arguments, "--json")
        figures.append({k: v for k, v in json.loads(capsys.readouterr().out).items() if "kappa" in k or "alpha" in k})
    assert figures[0] == figures[1]
    shown = api_of(admin).get(f"{API}campaign/dashboard/").json()["tables"][0]["rows"]
    assert [row[1] for row in shown[:3]] == ["73.6%", "0.569", "0.547"]
    call_command("import", "labels", folder / "train.jsonl")
    ours = {row["id"]: row for row in exported(admin.project, evidence="text")}
    assert all(ours[row["id"]] == row for row in rows_of((folder / "train.jsonl").read_bytes()))


def test_a_cited_page_does_not_become_its_first_sentence(project):
    evidence = [[[7, 8, "Mary_of_Teck", None], [7, 8, "George_V", 0]]]
    import_labels(project, [{"id": 1, "claim": "She was a queen.", "label": YES, "evidence": evidence}])
    ((cited,),) = [row["evidence"] for row in rows_of(export(project, "fever"))]
    assert [pointer[2:] for pointer in cited] == [["Mary_of_Teck", None], ["George_V", 0]]
