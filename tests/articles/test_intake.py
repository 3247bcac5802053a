import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from factcheck.accounts.errors import Refusal
from factcheck.articles import intake
from factcheck.articles.intake import Submission
from factcheck.articles.models import Article
from factcheck.evidence.models import Sources
from factcheck.evidence.web import links
from factcheck.jobs.models import Job

NEW = "/p/newsroom/articles/new/"


def test_a_file_keeps_every_character_and_the_same_one_twice_is_one_article(desk):
    text = "  🚀 Prices\r\nrose 5%.\r\n\r\ne\u0301\n"
    for _ in range(2):
        files = {
            "file": SimpleUploadedFile("rent.txt", text.encode()),
            "source_files": SimpleUploadedFile("a.md", b"Up."),
        }
        response = desk.post(NEW, {**files, "source_text": "They rose. They fell."}, follow=True)
    assert "already on the desk" in response.text
    article = Article.objects.get()
    assert (article.text, article.title, Job.objects.count()) == (text, "rent", 1)
    assert [len(source.passages) for source in article.sources.order_by("id")] == [2, 1]
    assert "rent" in desk.get("/p/newsroom/articles/").text


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"text": " \n"}, "exactly one way"),
        ({"text": "Mine.", "file": SimpleUploadedFile("a.txt", b"Other.")}, "exactly one way"),
        ({"text": "a" * (intake.MAX_ARTICLE_CHARS + 1)}, "limit of 100,000 characters"),
        ({"file": SimpleUploadedFile("a.txt", b"a " * intake.MAX_ARTICLE_CHARS)}, "limit of 100,000 characters"),
        ({"text": "a\0b"}, "NUL"),
        ({"text": "cut \ud83d"}, "half of a character"),
        ({"file": SimpleUploadedFile("a.docx", b"PK\x03\x04 cut")}, "'a.docx' cannot be used"),
        ({"text": "Mine.", "source_files": [SimpleUploadedFile("b.pdf", b"%PDF-1.4")]}, "The source 'b.pdf'"),
        ({"text": "Mine.", "source_texts": ["Up."] * 11}, "10 source documents"),
        ({"text": "Mine.", "source_texts": ["Rents rose. " * 50_000] * 2}, "past 1,000,000 characters"),
    ],
)
def test_what_cannot_be_used_is_refused_with_its_cause(reviewer, given, reason):
    with pytest.raises(Refusal, match=reason):
        intake.submit(Submission(**given), reviewer)
    assert not Article.objects.exists()
    assert not Job.objects.exists()


def test_a_refused_form_keeps_the_text(desk):
    response = desk.post(NEW, {"text": "My <b>draft</b>.", "source_files": SimpleUploadedFile("b.pdf", b"%PDF-1.4")})
    assert response.status_code == 422
    assert "My &lt;b&gt;draft&lt;/b&gt;." in response.text


def test_nothing_is_fetched_until_an_admin_allows_links(desk, project, monkeypatch):
    asked = []

    def fetch(url):
        asked.append(url)
        return links.Fetched(url, "page.html", b"<p>Rents fell.</p>")

    monkeypatch.setattr(links, "fetch", fetch)
    for form in [{"link": "https://news.test/a"}, {"text": "Mine.", "source_links": "https://news.test/b"}]:
        assert "Links are switched off" in desk.post(NEW, form).text
    assert not asked

    Sources.objects.create(project=project, allow_links=True)
    assert "must be one web address" in desk.post(NEW, {"link": "ftp://news.test/a"}).text
    desk.post(NEW, {"link": "https://news.test/a", "source_links": "https://news.test/b"})
    article = Article.objects.get()
    assert (article.text.strip(), article.url) == ("Rents fell.", "https://news.test/a")
    assert article.sources.get().passages[0]["url"] == "https://news.test/b"
