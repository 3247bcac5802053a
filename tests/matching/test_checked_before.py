import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from correction import reviews
from factcheck.accounts.projects import create_project
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job
from factcheck.matching.models import Precedent
from tests.support import CLAIM, CORRECTION, SUPPORTED, finish_check, jsonl, rows_of, run_jobs

TABLE = """id,claim,rating,publisher,link
1,The bridge was opened again in 2019.,<b>False</b>,Quay Facts,https://facts.test/1
2,The bridge reopened in 2018.,False,Quay Facts,
3,The bridge did not reopen in 2019.,True,Quay Facts,
4,Swans can break a man's arm.,False,Quay Facts,
"""
PAGE = "/p/newsroom/factchecks/"


def upload(desk, content, name="facts.csv"):
    return desk.post(PAGE, {"file": SimpleUploadedFile(name, content.encode())}, follow=True)


def looked_up(desk, claim):
    address = f"/api/v1/projects/newsroom/claims/{claim.pk}/checked-before/"
    desk.get(address)
    run_jobs(Queue.SEARCH)
    answer = desk.get(address).json()
    assert answer["status"] == "done"
    return answer["results"]


def test_importing_again_takes_over_changed_ratings_and_adds_nothing(desk):
    assert "4 added, 0 updated, 0 already on the desk, 1 refused" in upload(desk, TABLE + "5,,False,,\n").text
    assert "0 added, 1 updated, 3 already" in upload(desk, TABLE.replace("True", "Half true")).text
    assert "1 added" in upload(desk, "id,claim\n1,Another file's first row.\n").text
    assert Precedent.objects.get(text__contains="did not").rating == "Half true"
    assert upload(desk, "colour\nred,blue\n").status_code == 422


def test_the_command_imports_claimreview(project, tmp_path, capsys):
    review = {"@type": "ClaimReview", "claimReviewed": CLAIM, "reviewRating": {"alternateName": "False"}}
    (tmp_path / "facts.jsonld").write_text(json.dumps(review))
    call_command("import", "factchecks", tmp_path / "facts.jsonld")
    assert capsys.readouterr().out.startswith("1 added")
    assert list(project.precedents.values_list("text", "rating")) == [(CLAIM, "False")]


def test_with_nothing_stored_there_is_no_job(desk, claim):
    assert "Checked before" not in desk.get(f"{claim.get_absolute_url()}checked-before/").text
    assert not Job.objects.filter(queue="search").exists()


@pytest.mark.slow
def test_fact_checks_are_shown_and_other_claims_are_told_apart(desk, add_claim, admin, browser_of):
    upload(desk, TABLE)
    run_jobs(Queue.INDEX)
    claim = finish_check(add_claim(), SUPPORTED)
    first, *others = looked_up(desk, claim)
    assert (first["claim"], first["difference"]) == ("The bridge was opened again in 2019.", None)
    assert {row["difference"] for row in others} == {"it has 2018 where this has 2019", "one of the two is negated"}
    page = desk.get(f"{claim.get_absolute_url()}checked-before/").text
    assert "&lt;b&gt;False" in page
    assert "A different claim: it has 2018" in page
    claim.refresh_from_db()
    assert (claim.verdict, claim.state) == ("SUPPORTS", "to_review")

    browser_of(admin).post(f"{PAGE}{admin.project.factcheck_files.get().pk}/purge/")
    assert looked_up(desk, claim) == []


@pytest.mark.slow
def test_a_review_counts_while_it_stands_and_only_in_its_project(desk, claim, add_claim, reviewer, seat_for):
    outsider = seat_for("otto", "reviewer", project=create_project(name="Other", by=None))
    theirs = finish_check(add_claim(seat=outsider))
    reviews.decide(theirs, reviews.Choice("accepted", theirs.version), outsider)
    new = add_claim("In 2019 the bridge reopened.")
    assert looked_up(desk, new) == []

    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    assert [(row["number"], row["correction"]) for row in looked_up(desk, new)] == [(claim.pk, CORRECTION)]
    assert looked_up(desk, claim) == []  # not itself
    reviews.undo(claim, version=claim.version, why="", seat=reviewer)
    assert looked_up(desk, new) == []


@pytest.mark.slow
def test_the_match_command(tmp_path):
    (tmp_path / "old.csv").write_text(TABLE)
    rows = [{"id": "a", "claim": CLAIM}, {"claim": ""}, {"claim": "Owls are wise."}]
    (tmp_path / "new.jsonl").write_text(jsonl(rows))
    with pytest.raises(CommandError, match="Rows left out: 1"):
        call_command("match", tmp_path / "new.jsonl", "--against", tmp_path / "old.csv", "--output", tmp_path / "out")
    bridge, owls = rows_of((tmp_path / "out").read_bytes())
    assert (bridge["id"], bridge["matches"][0], bridge["matches"][-1], bridge["same"]) == ("a", "1", "4", ["1"])
    assert (owls["id"], owls["same"]) == ("3", [])
