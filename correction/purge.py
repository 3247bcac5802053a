"""Erasing what should never have been pasted: the one exception to append-only records."""

from django.db import connection, transaction
from django.db.models import QuerySet

from correction import versions
from correction.models import Citation, Proposal, Run
from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.articles import marks
from factcheck.articles.models import Article
from factcheck.articles.redaction import black_out
from factcheck.claims import search
from factcheck.claims.models import Claim, Upload
from factcheck.evidence.corpora import erase_folders
from factcheck.evidence.models import Passage
from factcheck.jobs import queueing
from factcheck.jobs.models import Job
from factcheck.matching.models import FactCheckFile

CLAIMS_AT_ONCE = 200
FACTCHECKS_AT_ONCE = 900


def purge_claim(claim: Claim, seat: Seat) -> None:
    audit.record("purged a claim", by=seat.user, project=seat.project, detail=f"#{claim.pk}")
    _erase(seat.project, Claim.objects.filter(pk=claim.pk))
    scrub()


def purge_upload(upload: Upload, seat: Seat) -> None:
    """The claims that the file added, with its name and its refused rows."""
    audit.record("purged an import", by=seat.user, project=seat.project, detail=f"import #{upload.pk}: {upload}")
    _erase(seat.project, upload.claims.all())
    upload.delete()
    scrub()


def purge_article(article: Article, seat: Seat) -> None:
    """With its source documents and its claims."""
    audit.record("purged an article", by=seat.user, project=seat.project, detail=f"#{article.pk}")
    # In this order, so that no worker goes on to mark or submit another claim.
    queueing.cancel(Job.objects.filter(article=article))
    queueing.cancel(Job.objects.filter(mark__article=article))
    _erase(seat.project, Claim.objects.filter(mark__article=article))
    with transaction.atomic():
        jobs = marks.jobs(article)
        queueing.cancel(Job.objects.filter(pk__in=jobs))  # workers lock their job before the project, so this must too
        _erase(seat.project, Claim.objects.filter(mark__article=article))  # any that a colleague marked meanwhile
        article.delete()
        Job.objects.filter(pk__in=jobs).delete()
    scrub()


def purge_factchecks(file: FactCheckFile, seat: Seat) -> None:
    audit.record("purged fact-checks", by=seat.user, project=seat.project, detail=f"file #{file.pk}: {file}")
    while ids := list(file.precedents.values_list("id", flat=True)[:FACTCHECKS_AT_ONCE]):
        file.precedents.filter(pk__in=ids).delete()
    file.delete()
    scrub()


def purge_project(seat: Seat, confirmation: str) -> None:
    """Its audit trail stays, for site admins."""
    if confirmation.strip() != seat.project.slug:
        raise Refusal(f"To purge the project, type {seat.project.slug} as confirmation.")
    audit.record("purged the project", by=seat.user, project=seat.project, detail=f"project #{seat.project.pk}")
    _erase(seat.project, seat.project.claims.all())
    erase_folders(corpus.folder for corpus in seat.project.corpora.all())
    seat.project.delete()
    scrub()


def _erase(project: Project, claims: QuerySet[Claim]) -> None:
    """In pieces, so that nobody else waits long. The act is recorded first, in case it is interrupted."""
    while ids := list(claims.values_list("id", flat=True)[:CLAIMS_AT_ONCE]):
        with transaction.atomic():
            chosen = Claim.objects.filter(pk__in=ids)
            jobs = {
                *chosen.values_list("job", flat=True),
                *chosen.exclude(mark=None).values_list("mark__job", flat=True),
                *chosen.exclude(lookup=None).values_list("lookup__job", flat=True),
                *chosen.exclude(suggestions=None).values_list("suggestions__job", flat=True),
                *Run.objects.filter(claim__in=ids).values_list("job", flat=True),
                *Run.objects.filter(claim__in=ids).exclude(study=None).values_list("study", flat=True),
                *Proposal.objects.filter(run__claim__in=ids).exclude(job=None).values_list("job", flat=True),
            }
            # With the jobs locked, a worker either has stored its result by now, or never will.
            list(Job.objects.select_for_update().filter(pk__in=jobs).order_by("pk").values("pk"))
            passages = set(Citation.objects.filter(run__claim__in=ids).values_list("passage", flat=True))
            black_out(ids)
            # Searches last only a day, and any of them may quote these claims.
            Job.objects.filter(search__project__in=chosen.values("project")).delete()
            chosen.delete()
            Job.objects.filter(pk__in=jobs).delete()
            Passage.objects.filter(pk__in=passages, citations=None).delete()
    versions.erase_what_learned_purged_claims(project)


def scrub() -> None:
    """SQLite overwrites deleted rows (secure_delete), but old copies linger in its text index and its log."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        search.forget_the_deleted()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
