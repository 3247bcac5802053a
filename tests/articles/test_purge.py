import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from correction import reviews
from factcheck.articles import intake, marks
from factcheck.articles.models import Article, Sentence
from factcheck.claims.models import Claim
from factcheck.formats.word import with_tracked_changes
from factcheck.jobs import leases
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.matching import precedents
from tests.support import CLAIM, CORRECTION, SECRET, finish_check, run_jobs, traces

pytestmark = pytest.mark.django_db(transaction=True)
MISTAKE, LATER = f"{SECRET} is ill.", "She is 40."


@pytest.fixture
def article(reviewer):
    """From a Word file, with two reviewed claims, and the first one's secret wherever it can spread."""
    file = SimpleUploadedFile("draft.docx", with_tracked_changes(f"{MISTAKE} {LATER} {CLAIM}", [], ""))
    article, _ = intake.submit(intake.Submission(file=file, title=f"{SECRET} is ill"), reviewer)
    leases.finish(article.job_id, lambda: None)
    start = article.text.index(LATER)
    article.reading = [Sentence(start, start + len(LATER), 0.1, f"{SECRET} is 40.", "", "")]
    article.save()
    for words in [MISTAKE, CLAIM]:
        marks.add(article, start=article.text.index(words), end=article.text.index(words) + len(words), seat=reviewer)
    run_jobs(Queue.SEARCH)
    for claim in map(finish_check, Claim.objects.order_by("id")):
        reviews.decide(claim, reviews.Choice("accepted", claim.version), reviewer)
    for claim in Claim.objects.all():
        Job.objects.filter(pk=precedents.checked_before(claim, Priority.PERSON).job.pk).update(error=claim.text)
    assert {"Article", "Mark", "Precedent", "Job"} <= set(traces())
    return article


def test_a_purged_claim_leaves_its_article_and_the_other_corrections(article, admin, browser_of):
    desk = browser_of(admin)
    desk.post(f"{Claim.objects.get(text=MISTAKE).get_absolute_url()}purge/")
    assert traces() == []
    assert desk.get(f"{article.get_absolute_url()}corrected.txt").text == f"{'█' * len(MISTAKE)} {LATER} {CORRECTION}"
    word = zipfile.ZipFile(io.BytesIO(desk.get(f"{article.get_absolute_url()}tracked.docx").content))
    assert SECRET.encode() not in word.read("word/document.xml")
    assert desk.get(article.get_absolute_url()).status_code == 200


@pytest.mark.parametrize("whole_project", [False, True])
def test_a_purged_article_leaves_nothing(article, admin, browser_of, whole_project):
    article.sources.create(name=SECRET, passages=[SECRET])
    marks.add(article, start=article.text.index(LATER), end=article.text.index(LATER) + 9, seat=admin)  # still waiting
    address = "/p/newsroom/" if whole_project else article.get_absolute_url()
    browser_of(admin).post(f"{address}purge/", {"confirmation": "newsroom"})
    assert traces() == []
    assert [model.objects.count() for model in (Article, Claim, Job)] == [0, 0, 0]
