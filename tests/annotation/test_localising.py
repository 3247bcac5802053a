import json
import unicodedata

import pytest
from django.core.management import CommandError, call_command

from annotation.datasets.options import Options
from annotation.localising import journal
from annotation.localising.carrying import Carried, Doubt
from annotation.localising.splitting import leakage, split
from annotation.models import Label as StoredLabel
from factcheck.claims.models import Claim
from factcheck.evidence.web.langlinks import counterparts
from factcheck.formats.labelled import GoldClaim
from factcheck.nlp.results import Label
from tests.mediawiki import Reply, Wiki, lagging
from tests.support import jsonl, rows_of

CONTACT = "desk@example.org"
MILL, TOWN, POND = "Mill_Bridge_-LRB-Wexcombe-RRB-", unicodedata.normalize("NFD", "Café_Town"), "Duck_Pond"
LINKS = {"Mill Bridge (Wexcombe)": unicodedata.normalize("NFD", "Mühlbrücke (Wexcombe)"), "Café Town": "Kaffeestadt"}


def fever(number, label, claim, *sets):
    evidence = [[[1, 2, page, 3] for page in pages] for pages in sets] or [[[1, None, None, None]]]
    return {"id": number, "label": label, "claim": claim, "evidence": evidence}


ROWS = [
    fever(1, "SUPPORTS", "The bridge opened in 2001.", [MILL], [MILL, POND], [MILL, TOWN]),
    fever(2, "REFUTES", "The pond is dry.", [POND], [TOWN, POND]),
    fever(3, "NOT ENOUGH INFO", "The town is small."),
    fever(4, "REFUTES", "The town is old."),
]


@pytest.fixture
def wiki(settings):
    with Wiki() as wiki:
        wiki.links = {title: {"cs": "Jinde", "de": other} for title, other in LINKS.items()}
        settings.WIKIPEDIA_API = wiki.api_url
        yield wiki


@pytest.fixture
def localize(tmp_path):
    def run(*options, rows=ROWS, output="de"):
        (tmp_path / "dev.jsonl").write_text(jsonl(rows))
        call_command("localize", tmp_path / "dev.jsonl", "--to", "de", "--output", tmp_path / output, *options)
        return {path.stem: rows_of(path.read_bytes()) for path in (tmp_path / output).glob("*.json*")}

    return run


@pytest.mark.slow
def test_a_dataset_is_carried_into_german_and_imports(wiki, localize, project, tmp_path):
    wiki.next_replies = [Reply(500, b"")]
    with pytest.raises(CommandError, match=r"error 500\. Run the same command again"):
        localize("--contact", CONTACT)
    files = localize("--contact", CONTACT, "--shares", "100,0,0")
    bridge, town = files["train"]
    assert ("Brücke" in bridge["claim"], "2001" in bridge["claim"], bridge["doubt"]) == (True, True, None)
    cited = [[pointer[2:] for pointer in pointers] for pointers in bridge["evidence"]]
    mill = ["Mühlbrücke_-LRB-Wexcombe-RRB-", None]
    assert cited == [[mill], [mill, ["Kaffeestadt", None]]]
    assert (town["id"], town["machine_translated"], town["original_claim"]) == (3, True, "The town is small.")
    assert [(row["id"], row["reason"][:13]) for row in files["lost"]] == [(2, "each evidence"), (4, "it cites no p")]
    (report,) = files["report"]
    assert [list(report[key].values()) for key in ("pages", "evidence_sets", "claims")] == [
        [3, 2, 1],
        [5, 2, 3],
        [4, 2, 2],
    ]
    assert not any("bridge opened" in json.dumps(request) for request in wiki.requests)

    wiki.outage = Reply(500, b"")
    assert localize("--contact", CONTACT, "--shares", "100,0,0") == files
    (tmp_path / "links.csv").write_text("en;de\n" + "".join(f"{page};{other}\n" for page, other in LINKS.items()))
    assert localize("--links", tmp_path / "links.csv", "--shares", "100,0,0", output="again") == files

    for kind in ("claims", "labels"):
        call_command("import", kind, tmp_path / "de/train.jsonl")
    assert Claim.objects.get(text=bridge["claim"]).pointers == [mill, ["Kaffeestadt", None]]
    assert StoredLabel.objects.count() == 2


@pytest.mark.slow
def test_a_language_that_the_model_lacks_is_refused(wiki, localize):
    with pytest.raises(CommandError, match="no task translation_en_to_cs"):
        localize("--contact", CONTACT, "--to", "cs")


def test_what_would_lose_work_or_mislead_is_refused(wiki, localize, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/train.jsonl").write_text("mine")
    (tmp_path / "links.tsv").write_text("source\ttarget\nDuck Pond\tTeich\nDuck_Pond\tSee\n")
    for message, options, details in [
        ("would be overwritten", ["--contact", CONTACT], {"output": "mine"}),
        ("Two different rows have the id '1'", ["--contact", CONTACT], {"rows": [ROWS[0], ROWS[1] | {"id": 1}]}),
        ("add up to 100", ["--contact", CONTACT, "--shares", "90,10,10"], {}),
        ("None of the 3 cited pages", ["--contact", CONTACT, "--to", "fr"], {}),
        ("Bad rows in links.tsv: 1", ["--links", tmp_path / "links.tsv"], {}),
        ("--links --contact is required", [], {}),
    ]:
        with pytest.raises(CommandError, match=message):
            localize(*options, **details)
    assert (tmp_path / "mine/train.jsonl").read_text() == "mine"


def test_links_are_followed_through_renames_continuations_and_lag(wiki):
    wiki.links |= {f"Page {n}": {"de": f"Seite {n}"} for n in range(30)}
    wiki.redirects = {"Old name": "Page 1", "Merged": "Page 2#History"}
    wiki.links_at_once, wiki.next_replies = 12, [lagging()]
    titles = ["old name", "Merged", "Nowhere", "Page 3|Page 4", *(f"Page {n}" for n in range(30))]
    assert counterparts(titles, "de", wiki.api_url, CONTACT) == [
        "Seite 1",
        "",
        "",
        "",
        *(f"Seite {n}" for n in range(30)),
    ]


def test_an_interrupted_run_asks_only_for_what_it_lacks(tmp_path):
    asked = []

    def ask(batch):
        asked.append("".join(batch))
        if len(asked) == 2:
            raise KeyboardInterrupt
        return [letter.upper() for letter in batch]

    with pytest.raises(KeyboardInterrupt):
        journal.answers(tmp_path, "one model", "abcde", ask, 2)
    assert "".join(journal.answers(tmp_path, "one model", "abcde", ask, 2).values()) == "ABCDE"
    journal.answers(tmp_path, "another", "a", ask, 2)
    assert asked == ["ab", "cd", "cd", "e", "a"]


def test_splits_are_seeded_lose_nothing_and_report_their_leakage():
    labels = [Label.SUPPORTS, Label.SUPPORTS, Label.REFUTES]
    claims = [Carried(GoldClaim(str(n), "", labels[n % 3], ()), ((f"page {n // 5}",),)) for n in range(300)]

    def made(balance="stratified", seed=0, by_page=True):
        splits = split(claims, Options("fever", splits=balance, seed=seed), by_page=by_page)
        assert sorted(claim for part in splits.values() for claim in part) == sorted(claims)
        return splits

    assert made() == made() != made(seed=1)
    assert leakage(made())["dev"] == (30, 0)
    assert leakage(made(by_page=False))["dev"] == (30, 30)
    even = [claim.label for claim in made("uniform")["test"]]
    assert even.count("SUPPORTS") == even.count("REFUTES") > 10


@pytest.mark.parametrize(
    ("translation", "doubt"),
    [("Es kostet 1.500 Euro.", None), ("Es kostet 150 Euro.", Doubt.NUMBERS), ("It costs 1,500.", Doubt.UNCHANGED)],
)
def test_a_doubtful_translation_is_marked(translation, doubt):
    assert Carried(GoldClaim("1", "It costs 1,500.", Label.SUPPORTS, ()), (), translation).doubt == doubt
