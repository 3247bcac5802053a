import io
import json
import os
from itertools import combinations
from pathlib import Path

import krippendorff
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats.inter_rater import fleiss_kappa

from annotation import reports
from annotation.labelling.agreement import measure
from annotation.labelling.resolution import Rule, resolve
from factcheck.formats.votes import read_votes
from tests.support import quick

CLEAN = "item,annotator,label\n1,ann,yes\n1,bob,yes\n2,ann,no\n2,bob,yes\n3,ann,no\n3,bob,no\n3,cy,no\n4,ann,yes\n"
labels = st.sampled_from(["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"])


def votes_of(items):
    return [(item, f"p{person}", label) for item, given in enumerate(items) for person, label in enumerate(given)]


def figures(path):
    call_command("agreement", path, "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def test_figures_worked_by_hand():
    found = measure(votes_of(["aa", "ab", "bb", "bb", "aab", "a"]))
    assert (found.items, found.labels, found.pairs) == (6, 12, 7)
    assert found.percent_agreement == pytest.approx(4 / 7)
    assert found.fleiss_kappa["2"] == pytest.approx((3 / 4 - 34 / 64) / (1 - 34 / 64))
    assert found.krippendorff_alpha == pytest.approx(1 - 10 * 2 / (5 * 6))
    assert found.coverage == pytest.approx({"2": 4 / 6, "3": 1 / 6})
    assert found.confusion == {"a": {"a": 4, "b": 3}, "b": {"a": 3, "b": 4}}
    assert found.by_label[0].percent_agreement == pytest.approx(4 / 7)
    assert (found.by_pair[0].names, found.by_pair[0].pairs) == (("p0", "p1"), 5)


@settings(quick, max_examples=30)
@given(st.lists(st.lists(labels, min_size=2, max_size=3), min_size=2, max_size=12), st.lists(labels, max_size=4))
def test_the_figures_are_the_libraries_and_single_labels_move_nothing(items, singles):
    found = measure(votes_of([*items, ["SUPPORTS", "REFUTES"], *([label] for label in singles)]))
    pairs = [pair for given in [*items, ["SUPPORTS", "REFUTES"]] for pair in combinations(given, 2)]
    assert found.cohen_kappa == pytest.approx(cohen_kappa_score(*zip(*pairs, strict=True)))
    kinds = ["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"]
    counts = [list(map(given.count, kinds)) for given in [*items, ["SUPPORTS", "REFUTES"]]]
    assert found.krippendorff_alpha == pytest.approx(
        krippendorff.alpha(value_counts=counts, level_of_measurement="nominal")
    )
    for size, kappa in found.fleiss_kappa.items():
        assert kappa is None or kappa == pytest.approx(fleiss_kappa([row for row in counts if sum(row) == int(size)]))


def test_an_interval_narrows_with_more_items():
    (low, high), (lower, higher) = (
        measure(votes_of(["aa", "ab", "bb", "bb"] * copies)).intervals["percent_agreement"] for copies in (2500, 25)
    )
    assert lower < low < 0.75 < high < higher
    assert high - low == pytest.approx(2 * 1.96 * (0.75 * 0.25 / 10_000) ** 0.5, rel=0.2)


def test_where_everyone_picks_one_label_kappa_is_undefined():
    found = measure(votes_of(["aa", "aaa"]))
    assert (found.percent_agreement, found.cohen_kappa, found.krippendorff_alpha) == (1, None, None)
    assert found.fleiss_kappa == {"2": None, "3": None}
    assert reports.of_agreement(found)[0].rows[1][1] == "Undefined, 100% raw agreement"


@pytest.mark.parametrize(
    "text",
    [
        "Votes of May\n\n" + CLEAN.replace(",", ";").replace("bob;yes", "Bob; YES ").replace("\n", "\r\n"),
        CLEAN + "1,ann,no\n4,bob,\n",
        'claim_id,users,labels\n1,"ann,bob,cy","yes,yes"\n2,"ann,ann,bob",",no,yes"\n3,"ann,bob,cy","no,no,no"\n4,ann,yes\n',
    ],
    ids=["as typed", "second thoughts and blanks", "FCheck's"],
)
def test_a_file_in_another_form_gives_the_same_figures(text, tmp_path):
    (tmp_path / "clean.csv").write_text(CLEAN)
    (tmp_path / "other.csv").write_text(text)
    assert figures(tmp_path / "other.csv") == figures(tmp_path / "clean.csv")


@pytest.mark.parametrize(("text", "message"), [("item,note\n1,a\n", "columns"), (CLEAN + "5,,yes\n", "left out: 1")])
def test_a_bad_file_gets_a_message(text, message, tmp_path):
    (tmp_path / "votes.csv").write_text(text)
    with pytest.raises(CommandError, match=message):
        figures(tmp_path / "votes.csv")


@pytest.mark.skipif("CTK_FOLDER" not in os.environ, reason="set CTK_FOLDER to the folder of CTKFacts' files")
def test_fchecks_own_labels():
    found = figures(Path(os.environ["CTK_FOLDER"], "crossannotations.csv"))
    kappas = found["fleiss_kappa"]
    measured = [found["percent_agreement"], found["krippendorff_alpha"], kappas["3"], kappas["4"]]
    assert measured == pytest.approx([0.736, 0.547, 0.540, 0.644], abs=0.0005)


@quick
@given(st.lists(labels, max_size=6), labels)
def test_resolution(votes, ruling):
    assert resolve(votes, ruling) == ruling
    assert resolve(votes) == (votes[0] if len(set(votes)) == 1 else "")
    majority = [label for label in set(votes) if votes.count(label) > len(votes) / 2]
    assert resolve(votes, rule=Rule.MAJORITY) == "".join(majority)


def test_a_missing_value_is_no_label():
    rows = "5,ann,NA\n5,bob,NaN\n5,cy,n/a\n"
    assert list(read_votes(io.BytesIO((CLEAN + rows).encode()), "votes.csv"))[8:] == [("5", "cy", "N/A")]


def test_tables_show_labels_in_the_words_given():
    tables = reports.of_agreement(measure(votes_of([["SUPPORTS", "REFUTES"]])), {"SUPPORTS": "Supports"})
    assert ("SUPPORTS" in str(tables), "Supports" in str(tables), "REFUTES" in str(tables)) == (False, True, True)
