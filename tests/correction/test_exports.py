import pytest
from django.core.management import CommandError, call_command

from correction import exports, reviews
from factcheck.accounts.projects import create_project
from factcheck.claims.models import Claim
from factcheck.formats.results import result_row
from tests.support import REFUTED, at_once, finish_check, rows_of


def test_the_command_and_the_download_give_the_same_rows(desk, claim, add_claim, reviewer, tmp_path):
    add_claim("Not checked yet.", speaker="The mayor", date="2026-03-04")
    reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    call_command("export", "corrections", "--output", tmp_path / "all.jsonl")
    assert (tmp_path / "all.jsonl").read_bytes() == desk.get("/p/newsroom/corrections.jsonl").getvalue()
    decided, waiting = rows_of((tmp_path / "all.jsonl").read_bytes())
    assert result_row("c1", REFUTED).items() <= decided.items()
    assert list(waiting) == list(decided)
    assert (waiting["verdict"], waiting["decision"], waiting["speaker"], waiting["date"]) == (
        None,
        None,
        "The mayor",
        "2026-03-04",
    )
    assert rows_of(desk.get("/p/newsroom/corrections.jsonl?reviewed=true").getvalue()) == [decided]


def test_with_two_projects_the_command_must_be_told_which(claim, tmp_path):
    create_project(name="Sports desk", by=None)
    file = tmp_path / "out.jsonl"
    file.write_text("earlier export")
    with pytest.raises(CommandError, match="newsroom, sports-desk"):
        call_command("export", "corrections", "--output", file)
    assert file.read_text() == "earlier export"
    call_command("export", "corrections", "--output", file, "--project", "Sports Desk")
    assert file.read_text() == ""


@pytest.mark.django_db(transaction=True)
def test_an_export_shows_one_moment_and_stops_nobody(add_claim, reviewer, monkeypatch):
    monkeypatch.setattr(exports, "CLAIMS_AT_ONCE", 1)
    *_, last = (finish_check(add_claim()) for _ in range(3))
    stream = exports.export_corrections(reviewer.project, only_reviewed=False, by=None)
    first = next(stream)
    at_once(lambda: (reviews.decide(last, reviews.Choice("accepted", last.version), reviewer), add_claim()))
    assert [row["decision"] for row in rows_of(first + b"".join(stream))] == [None] * 3
    assert (Claim.objects.count(), Claim.objects.filter(state="reviewed").count()) == (4, 1)
