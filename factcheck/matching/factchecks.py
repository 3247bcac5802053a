"""Importing published fact-checks. Sending a file again adds nothing, and takes over any rating that has changed."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from django.conf import settings
from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, User
from factcheck.claims.intake import PROBLEMS_KEPT, in_batches
from factcheck.formats.factchecks import FactCheckRow, read_factchecks
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import check_size
from factcheck.formats.problems import Problem
from factcheck.matching import precedents
from factcheck.matching.models import FactCheckFile, Precedent

DETAILS = ["rating", "title", "url", "publisher", "speaker", "date"]


def import_upload(file: Any, seat: Seat) -> FactCheckFile:
    """A file sent over HTTP."""
    check_size(file.size, settings.MAX_UPLOAD_BYTES, "the upload", "split it, or use factcheck import factchecks")
    return import_factchecks(read_factchecks(file.file, file.name), name=file.name, project=seat.project, by=seat.user)


def import_factchecks(
    rows: Iterable[FactCheckRow | Problem],
    *,
    name: str,
    project: Project,
    by: User | None,
    report: Callable[[Problem], object] = lambda problem: None,
) -> FactCheckFile:
    """Good rows go through and bad ones are reported. If it is interrupted, importing again finishes the job."""
    batches = in_batches(iter(rows))
    first = next(batches, [])  # a file that cannot be read at all fails here, and leaves no record
    file = project.factcheck_files.create(name=name.encode(errors="replace").decode()[:255], created_by=by)
    for batch in chain([first], batches):
        for problem in (row for row in batch if isinstance(row, Problem)):
            report(problem)
            file.refused += 1
            file.problems += [str(problem)][: PROBLEMS_KEPT - len(file.problems)]
        _store([row for row in batch if isinstance(row, FactCheckRow)], file)
    audit.record("imported fact-checks", by=by, project=project, detail=f"file #{file.pk}: {file}")
    return file


@transaction.atomic
def _store(rows: list[FactCheckRow], file: FactCheckFile) -> None:
    Project.objects.select_for_update(no_key=True).get(pk=file.project_id)  # two senders must not both find a row new
    # Not the id alone: many files number their rows from 1.
    identities = [fingerprint([row.id, row.publisher, row.claim]) for row in rows]
    present = file.project.precedents.filter(identity__in=identities, file__isnull=False).defer("vector")
    holders, new = {precedent.identity: precedent for precedent in present}, []
    for identity, row in zip(identities, rows, strict=True):
        details = {name: getattr(row, name) for name in DETAILS}
        if (holder := holders.get(identity)) is None:
            holders[identity] = Precedent(project=file.project, file=file, identity=identity, text=row.claim, **details)
            new.append(holders[identity])
        elif holder.pk and details != {name: getattr(holder, name) for name in DETAILS}:
            file.updated += Precedent.objects.filter(pk=holder.pk).update(**details)
        else:
            file.skipped += 1
    file.added += len(Precedent.objects.bulk_create(new))
    file.save()
    if new:
        precedents.embed_later(file.project)
