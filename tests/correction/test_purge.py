from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from correction import reviews, runs
from factcheck.accounts import audit
from factcheck.accounts.models import Project
from factcheck.claims import changes
from factcheck.claims.models import Claim
from factcheck.formats.claims import parse_claim
from factcheck.jobs.models import Job
from factcheck.nlp.inputs import Passage
from tests.support import REFUTED, SECRET, SOURCE, finish_check, jsonl, traces


@pytest.fixture
def mistake(desk, reviewer):
    """A claim with the secret in every place that can hold text."""
    desk.post(
        "/p/newsroom/uploads/",
        {"file": SimpleUploadedFile("claims.jsonl", jsonl([{"id": SECRET, "claim": SECRET}]).encode())},
    )
    result = replace(REFUTED, explanation=SECRET, evidence=(SOURCE, Passage(SECRET)))
    claim = finish_check(Claim.objects.get(reference=SECRET), result)
    changes.revise(
        claim, parse_claim({"claim": f"{SECRET} again", "evidence": SECRET}), version=claim.version, by=reviewer.user
    )
    finish_check(claim, result)
    changes.comment(claim, SECRET, by=reviewer.user)
    reviews.decide(claim, reviews.Choice("edited", claim.version, text=f"{SECRET} mended", note=SECRET), reviewer)
    reviews.undo(claim, version=claim.version, why=SECRET, seat=reviewer)
    Job.objects.filter(proposal__isnull=False).update(error=SECRET)
    return claim


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("what", ["claim", "import"])
def test_a_purge_leaves_no_trace_and_spares_other_claims(claim, mistake, admin, browser_of, what):
    url = (
        f"{mistake.get_absolute_url()}purge/" if what == "claim" else f"/p/newsroom/uploads/{mistake.upload_id}/purge/"
    )
    assert "cannot be undone" in browser_of(admin).get(url).text
    assert len(traces()) >= 9
    browser_of(admin).post(url)
    assert traces() == []
    assert runs.current_results(Claim.objects.all()) == {claim.pk: REFUTED}
    assert set(Job.objects.all()) == {claim.job, claim.runs.get().study}
    assert str(audit.trail(admin.project)[0]).startswith("Ada purged a")


@pytest.mark.django_db(transaction=True)
def test_purging_a_project_needs_its_name_and_keeps_its_trail(mistake, admin, browser_of):
    assert browser_of(admin).post("/p/newsroom/purge/", {"confirmation": "yes"}).status_code == 422
    assert Claim.objects.exists()
    browser_of(admin).post("/p/newsroom/purge/", {"confirmation": "newsroom"})
    assert (traces(), Project.objects.count(), Job.objects.count()) == ([], 0, 0)
    assert audit.trail(None)[0].action == "purged the project"


def test_a_check_that_was_running_cannot_bring_a_purged_claim_back(add_claim, admin, browser_of):
    claim = add_claim(SECRET)
    browser_of(admin).post(f"{claim.get_absolute_url()}purge/")
    with pytest.raises(Claim.DoesNotExist):
        finish_check(claim, replace(REFUTED, evidence=(Passage(SECRET * 9),)))
    assert traces() == []
