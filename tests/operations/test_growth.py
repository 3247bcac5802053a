"""A desk with work of every kind, as the benchmarks make it."""

from collections import Counter
from statistics import fmean, median

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from annotation import evaluation
from annotation.campaign import importing
from annotation.campaign.dashboard import dashboard
from annotation.labelling import adjudication, assignment, statistics
from annotation.labelling.agreement import measure, summarise
from annotation.models import Label
from annotation.models.labelling import COUNTS
from benchmarks.speed import addresses, samples
from correction import reviews
from tests.labelling import import_labels


@pytest.fixture
def annotators(admin, reviewer):
    admin.user.is_superuser = True
    admin.user.save()
    annotators = samples.seats(admin.project, "annotator", 3)
    samples.work_on(samples.import_claims(admin.project, 50), admin, [reviewer], annotators)
    return annotators


def test_no_page_or_list_takes_more_queries_on_a_larger_desk(annotators, admin, browser_of, monkeypatch):
    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path, follow=True).status_code in (200, 405), path
        return len(captured)

    monkeypatch.setattr("factcheck.claims.search.SAMPLE", 0)
    project, client = admin.project, browser_of(admin)
    samples.grow(project, 2)
    paths = set(addresses.of_every_page(project, addresses.things(admin))) - {"/metrics", "/api/schema/"}
    paths |= {f"/p/newsroom/claims/?{query}" for query in ("status=", "q=the", "mine=1", "status=failed")}
    before = {path: queries(path) for path in sorted(paths)}
    samples.grow(project, 2)
    grown = {path: (count, now) for path, count in before.items() if (now := queries(path)) > count}
    assert not grown


def test_the_figures_equal_a_recount(annotators, admin):
    project = admin.project
    unsettled = assignment.labels_by(annotators[0], "claims").filter(item__adjudications=None)
    assignment.undo(annotators[0], "claims", unsettled.last().pk)
    label = Label.objects.filter(COUNTS, task="claims").first()
    adjudication.withdraw(admin, label.item, label.pk, "A slip.")
    for name in ("kim", "lee"):
        file = import_labels(project, f"id,claim,annotator,label\nx,Imported.,{name},SUPPORTS\n", f"{name}.csv")
    import_labels(project, "id,claim,annotator,label\nx,Imported.,max,REFUTES\n", "max.csv")
    importing.purge(file, admin)

    given = Label.objects.filter(item__task="claims", purpose=0, undone=False).order_by("id")
    votes = [(one.item_id, one.annotator.username if one.annotator else one.outsider, one.value) for one in given]
    assert statistics.agreement_of(project, "claims") == measure(votes)
    groups, in_use = statistics.groups(project, "claims"), project.items.filter(task="claims", hold="")
    kept = [tuple(item.labels.filter(COUNTS).order_by("id").values_list("value", flat=True)) for item in in_use]
    assert vars(statistics.before_and_after_cleaning(groups)["After cleaning"]) == pytest.approx(
        vars(summarise(Counter(kept)))
    )
    assert statistics.items_by_state(groups) == {
        name: statistics.listed(project, "claims", name).count() for name in statistics.LISTS
    }
    Label.objects.update(seconds=F("id") * F("id") % 1_000)
    seconds = Label.objects.filter(COUNTS, task="claims", seconds__lt=600).values_list("seconds", flat=True)
    charts = {chart.title: chart.series for chart in dashboard(project).charts}
    assert charts["Labels per claim"]["Claims"] == [sum(len(one) == n for one in kept) for n in range(7)]
    assert [of[0] for of in charts["Time per task"].values()] == [round(median(seconds), 1), round(fmean(seconds), 1)]
    assert sum(map(sum, charts["Daily activity"].values())) == Label.objects.filter(COUNTS).count()

    decided = [review for review in reviews.standing() if review.run.proposals.filter(rank=0)]
    assert [group["proposed"] for group in evaluation.acceptance(project)] == [len(decided)]
    assert all(claim.has_correction == bool(claim.correction) for claim in project.claims.all())
