import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from correction import purge
from factcheck.accounts import tokens
from factcheck.evidence import building, corpora, sources
from factcheck.jobs import queueing, running
from tests.support import HTMX, jsonl

FERRY = {"id": "ferry", "title": "The <b>ferry</b>", "text": "It sails daily. It is blue.", "date": "2021-06-01"}
PIER = {"id": "pier", "title": "Pier", "text": "It burned."}


@pytest.fixture
def corpus(project):
    return corpora.create(project, name="Cuttings", dense="off", by=None)


@pytest.fixture
def office(admin, browser_of):
    return browser_of(admin)


@pytest.fixture
def add(project, tmp_path, capsys):
    def run(rows, *options):
        (tmp_path / "in.jsonl").write_text(jsonl(rows))
        call_command("corpus", "add", "news", str(tmp_path / "in.jsonl"), "--dense=off", *options)
        return capsys.readouterr().out

    return run


def work():
    while running.run_batch("index", "test"):
        pass


def test_the_command_adds_replaces_lists_and_removes(add, project, capsys):
    assert "2 added" in add([FERRY, PIER])
    assert "0 added, 1 replaced, 1 unchanged" in add([FERRY, {**PIER, "text": "It was rebuilt."}])
    with pytest.raises(CommandError, match="Nothing was removed"):
        call_command("corpus", "remove", "news", "--document=pier", "--document=absent")
    call_command("corpus", "list", "news")
    assert capsys.readouterr().out == "pier\tPier\t\t1\nferry\tThe <b>ferry</b>\t2021-06-01\t2\n"
    call_command("corpus", "remove", "news", "--document=pier")
    assert "news: 1 document, 2 sentences" in capsys.readouterr().out
    folder = project.corpora.get().folder
    call_command("corpus", "remove", "news")
    assert not folder.exists()
    assert not list(folder.parent.glob("*.removed"))


def test_the_command_reports_what_it_refuses_and_keeps_the_rest(add, project, capsys):
    with pytest.raises(CommandError, match="refused: 1"):
        add([FERRY, {"id": "empty", "text": ""}], "--unit=paragraph")
    assert "in.jsonl: line 2: the text is missing" in capsys.readouterr().err
    with pytest.raises(CommandError, match="unit of news is paragraph"):
        add([PIER], "--unit=sentence")
    with pytest.raises(CommandError, match="no file or folder"):
        call_command("corpus", "add", "typo", "absent.txt")
    assert [p.text for p in project.corpora.get().open().search("blue", 5)] == [FERRY["text"]]


def test_files_of_the_same_name_in_different_folders_are_both_kept(project, tmp_path):
    for year in ("2020", "2021"):
        (tmp_path / year).mkdir()
        (tmp_path / year / "report.txt").write_text(f"Sales rose in {year}.")
    call_command("corpus", "add", "reports", "--dense=off", str(tmp_path / "2020"), str(tmp_path / "2021/report.txt"))
    assert {p.page for p in project.corpora.get().open().search("sales", 5)} == {"2020/report.txt", "2021/report.txt"}


@pytest.mark.slow
def test_only_a_small_corpus_is_embedded_unasked(add, project, monkeypatch):
    monkeypatch.setitem(building.EMBEDDED_UNASKED, "sentence", 2)
    assert "words and meaning" in add([FERRY], "--dense=auto")
    assert "meaning" not in add([PIER], "--dense=auto")
    assert "words and meaning" in add([PIER], "--dense=on")


def test_an_upload_shows_its_progress_and_then_its_documents(office, corpus, django_capture_on_commit_callbacks):
    files = [SimpleUploadedFile("news.jsonl", jsonl([FERRY, PIER]).encode()), SimpleUploadedFile("empty.txt", b"")]
    assert "No worker is running" in office.post(corpus.get_absolute_url(), {"uploads": files}, follow=True).text
    with django_capture_on_commit_callbacks(execute=True):
        work()
    assert office.get(reverse("corpus-progress", args=["newsroom", corpus.pk]), headers=HTMX)["HX-Refresh"]
    page = office.get(corpus.get_absolute_url(), {"q": "ferries"}).text
    assert all(words in page for words in ["The &lt;b&gt;ferry", "2 added", "1 refused"])
    assert "Pier" not in page
    assert not list(corpus.folder.glob("*.upload"))

    removal = reverse("remove-document", args=["newsroom", corpus.pk])
    assert f'href="{removal}?id=ferry"' in page
    assert "Remove this document?" in office.get(removal, {"id": "ferry"}).text
    assert "not in the corpus" in office.get(removal, {"id": "raft"}, follow=True).text
    assert not corpus.changes.filter(removes=True).exists()
    office.post(removal, {"id": "ferry"})
    work()
    assert corpus.open().search("sails", 5) == []


def test_a_cancelled_upload_stops_and_can_be_retried(admin, corpus, monkeypatch):
    corpora.upload(corpus, [SimpleUploadedFile("news.jsonl", jsonl([FERRY, PIER]).encode())], admin)
    read = building.read_documents
    with monkeypatch.context() as patch:
        patch.setattr(building, "read_documents", lambda *file: queueing.cancel(admin.project.jobs) and read(*file))
        work()
    assert corpus.open().document_count == 0
    queueing.retry(admin.project.jobs)
    work()
    assert corpus.open().document_count == 2


def test_the_api_does_what_the_pages_do(admin, client):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(admin.user, 'test', by=None)}"
    address, new = "/api/v1/projects/newsroom/corpora/", {"name": "Zprávy", "language": "cs"}
    made = client.post(address, new, "application/json").json()
    assert client.post(address, new, "application/json").status_code == 409
    address += f"{made['id']}/"
    file = SimpleUploadedFile("news.jsonl", jsonl([FERRY, PIER]).encode())
    assert client.post(f"{address}changes/", {"file": file}).json()["state"] == "queued"
    work()
    client.post(f"{address}documents/remove/", {"id": "pier"}, "application/json")
    work()
    assert [(c["state"], c["added"]) for c in client.get(f"{address}changes/").json()["results"]] == [
        ("done", 2),
        ("done", 0),
    ]
    assert [(d["id"], d["passages"]) for d in client.get(f"{address}documents/").json()["results"]] == [("ferry", 2)]
    assert client.get(address).json() == {**made, "documents": 1, "passages": 2}
    assert (client.delete(address).status_code, client.get(address).status_code) == (204, 404)


def test_purging_the_project_erases_its_corpora(admin, corpus):
    corpora.upload(corpus, [SimpleUploadedFile("secret.txt", b"A secret.")], admin)
    work()
    purge.purge_project(admin, "newsroom")
    assert not corpus.folder.exists()


def test_wikipedia_is_offered_to_admins_and_off_until_one_gives_a_contact(office, desk, project):
    queue, switches = "/p/newsroom/claims/?status=", reverse("set-switches", args=["newsroom"])
    assert ["whether to search Wikipedia" in client.get(queue).text for client in (office, desk)] == [True, False]
    assert "will leave this machine" in office.get(reverse("sources", args=["newsroom"])).text
    on = {"wikipedia": "on", "wikipedia_language": "cs", "contact": "desk@example.org"}
    for slip in [{"contact": ""}, {"contact": "a@example.org\r\nX: y"}, {"wikipedia_language": "example.org/"}]:
        assert office.post(switches, on | slip).status_code == 422
    assert sources.outside(project) == []
    office.post(switches, on)
    office.post(reverse("decline-wikipedia", args=["newsroom"]))  # from a tab that was open before
    assert [source.language for source in sources.outside(project)] == ["cs"]
    assert "whether to search Wikipedia" not in office.get(queue).text
