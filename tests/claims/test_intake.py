import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from factcheck.claims import intake
from factcheck.claims.models import Claim, Upload
from factcheck.formats.claims import parse_claim, read_claims
from factcheck.jobs.models import Job, Priority
from tests.support import at_once, jsonl, rows_of

PASTED = {
    "claim": "Prices rose\r\n5%.",
    "evidence-TOTAL_FORMS": 2,
    "evidence-INITIAL_FORMS": 0,
    "evidence-0-text": "They fell.",
}


def upload(desk, content, name="claims.jsonl"):
    file = SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())
    return desk.post("/p/newsroom/uploads/", {"file": file}, follow=True)


def exported(desk):
    return rows_of(desk.get("/p/newsroom/corrections.jsonl").getvalue())


def test_a_file_sent_twice_adds_nothing_and_the_page_says_so(desk):
    content = jsonl([{"id": "a", "claim": "One."}, {"claim": "Two."}])
    assert "2 added, 0 skipped" in upload(desk, content).text
    assert "0 added, 2 skipped" in upload(desk, content).text
    assert (Claim.objects.count(), Job.objects.count()) == (2, 2)


def test_rows_are_told_apart_by_id_not_text(desk):
    rows = [{"id": "1", "claim": "Same."}, {"id": "2", "claim": "Same."}, {"id": "1", "claim": "Other."}]
    page = upload(desk, jsonl(rows)).text
    assert "2 added, 0 skipped as already on the desk, 1 refused" in page
    assert "Line 3: the id &#x27;1&#x27; already belongs to a different claim" in page
    assert [(row["id"], row["claim"]) for row in exported(desk)] == [("1", "Same."), ("2", "Same.")]


def test_awkward_files_come_back_out_unchanged(desk):
    upload(desk, '\ufeff{"id": "a", "claim": "Up\u2028down"}\r\n\r\n{"id": "b", "claim": "Café"}\r\n')
    upload(desk, "sep=;\nid;claim\n007;None\n1234567890123456789;N/A\n".encode("utf-16"), "claims.csv")
    assert [(row["id"], row["claim"]) for row in exported(desk)] == [
        ("a", "Up\u2028down"),
        ("b", "Café"),
        ("007", "None"),
        ("1234567890123456789", "N/A"),
    ]


def test_unstorable_characters_are_refused_by_line_and_exports_still_work(desk):
    page = upload(desk, '{"claim": "cut \\ud83d"}\n{"claim": "Fine."}\n{"claim": "a\\u0000b"}\n').text
    assert "Line 1: the claim holds half of a character" in page
    assert "Line 3: the claim holds a NUL" in page
    assert [row["claim"] for row in exported(desk)] == ["Fine."]


def test_an_unreadable_file_says_how_to_save_it_and_leaves_no_record(desk):
    page = upload(desk, "claim,evidence\nCafé,Thé\n".encode("cp1252"), "claims.csv")
    assert (page.status_code, Upload.objects.count()) == (422, 0)
    assert "UTF-8" in page.text


def test_an_upload_past_the_limit_is_refused(desk, monkeypatch):
    monkeypatch.setattr("factcheck.formats.records.MAX_FILE_BYTES", 10)
    assert "larger than the limit" in upload(desk, jsonl([{"claim": "Too much."}])).text
    assert not Claim.objects.exists()


def test_the_command_reports_bad_rows_and_keeps_the_good(project, tmp_path, capsys):
    file = tmp_path / "claims.jsonl"
    file.write_text(jsonl([{"claim": f"Claim {n}." if n != 700 else ""} for n in range(1, 1201)]))
    with pytest.raises(CommandError, match="Rows refused: 1"):
        call_command("import", "claims", file)
    assert "line 700: the claim is missing" in capsys.readouterr().err
    assert project.claims.count() == 1199


@pytest.mark.django_db(transaction=True)
def test_the_same_file_from_four_people_at_once_is_added_once(project):
    content = jsonl([{"claim": f"Claim {n}."} for n in range(50)]).encode()
    uploads = at_once(
        *[lambda: intake.import_claims(read_claims(io.BytesIO(content), "x"), name="x", project=project, by=None)] * 4
    )
    assert sorted(done.added for done in uploads) == [0, 0, 0, 50]


def test_a_pasted_claim_goes_first_and_a_replay_adds_nothing(desk):
    first, second = (
        desk.post("/p/newsroom/claims/new/", {**PASTED, "evidence-0-publisher": "Courier"}) for _ in range(2)
    )
    claim = Claim.objects.get()
    assert first.url == second.url == claim.get_absolute_url()
    assert (claim.text, claim.evidence[0]["publisher"], claim.job.priority) == (
        "Prices rose\n5%.",
        "Courier",
        Priority.PERSON,
    )


def test_pasting_a_claim_that_waits_in_bulk_hurries_it(desk):
    upload(desk, jsonl([{"claim": "Prices rose\n5%.", "evidence": "They fell."}]))
    desk.post("/p/newsroom/claims/new/", PASTED)
    assert Job.objects.get().priority == Priority.PERSON


@pytest.mark.parametrize(
    ("change", "message"),
    [({"claim": "x" * 1001}, "longer than the limit"), ({"url": "javascript:alert(1)"}, "must be one web address")],
)
def test_a_refused_paste_keeps_its_text(desk, change, message):
    page = desk.post("/p/newsroom/claims/new/", {**PASTED, **change})
    assert (page.status_code, Claim.objects.count()) == (422, 0)
    assert message in page.text
    assert "They fell." in page.text


def test_row_numbers_of_two_files_do_not_clash(desk):
    upload(desk, ",claim\n0,One.\n", "monday.csv")
    upload(desk, ",claim\n0,Two.\n", "tuesday.csv")
    assert [row["claim"] for row in exported(desk)] == ["One.", "Two."]


def test_an_import_that_was_cut_short_is_finished_by_sending_it_again(project, monkeypatch):
    monkeypatch.setattr("factcheck.claims.imports.READING_SECONDS", 0)
    rows = [parse_claim({"claim": f"Claim {n}."}) for n in range(120)]

    def cut_short():
        yield from rows[:110]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        intake.import_claims(cut_short(), name="a", project=project, by=None)
    assert Upload.objects.get().added == Claim.objects.count() == 100
    again = intake.import_claims(rows, name="a", project=project, by=None)
    assert (again.added, again.skipped, project.jobs.count()) == (20, 100, 120)
    assert list(Claim.objects.order_by("pk").values_list("text", flat=True)) == [row.claim for row in rows]
