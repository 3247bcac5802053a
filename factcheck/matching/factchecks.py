"""Importing published fact-checks. Sending a file again adds nothing, and takes over any rating that has changed."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from factcheck.accounts import bulk
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project, User
from factcheck.claims.imports import Report, silently, take_in
from factcheck.formats.factchecks import FactCheckRow, read_factchecks
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.problems import Problem
from factcheck.matching import precedents
from factcheck.matching.models import FactCheckFile, Precedent

DETAILS = ["rating", "title", "url", "publisher", "speaker", "date"]


def import_upload(file: Any, seat: Seat) -> FactCheckFile:
    """A file sent over HTTP."""
    return import_factchecks(read_factchecks(file.file, file.name), name=file.name, project=seat.project, by=seat.user)


def import_factchecks(
    rows: Iterable[FactCheckRow | Problem], *, name: str, project: Project, by: User | None, report: Report = silently
) -> FactCheckFile:
    file = FactCheckFile(project=project, name=name, created_by=by)
    take_in(rows, file, partial(_store, file), report, tables=[Precedent])
    return file


def _store(file: FactCheckFile, rows: list[FactCheckRow]) -> list[Problem]:
    # Not the id alone: many files number their rows from 1.
    identities = [fingerprint([row.id, row.publisher, row.claim]) for row in rows]
    present = bulk.among(file.project.precedents.filter(file__isnull=False), "identity", identities)
    holders = {precedent["identity"]: precedent for precedent in present.values("id", "identity", *DETAILS)}
    new = []
    for identity, row in zip(identities, rows, strict=True):
        details = {name: getattr(row, name) for name in DETAILS}
        if (holder := holders.get(identity)) is None:
            holders[identity] = {"identity": identity, "text": row.claim, **details}
            new.append(holders[identity])
        elif details.items() <= holder.items():
            file.skipped += 1
        else:
            holder.update(details)
            file.updated += 1
            if "id" in holder:
                Precedent.objects.filter(pk=holder["id"]).update(**details)
    file.added += len(bulk.insert(Precedent(project=file.project, file=file), new))
    if new:
        precedents.embed_later(file.project)
    return []
