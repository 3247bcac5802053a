"""Putting claims on the desk. Sending the same rows again adds nothing."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict
from factcheck.accounts.models import Project, User
from factcheck.claims.imports import Report, silently, take_in
from factcheck.claims.models import MADE_UP_ID_CHARS, Claim, Origin, Upload
from factcheck.evidence import sources
from factcheck.formats.claims import ClaimRow, read_claims
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import check_size
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import Problem, quote
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority

FIND, CHECK = "find_evidence", "check_claim"


class Fate(StrEnum):
    ADDED = "added"
    SKIPPED = "skipped"
    REFUSED = "refused"


class Arrival(NamedTuple):
    row: ClaimRow
    fate: Fate
    number: int  # of the claim that has the row's id

    @property
    def objection(self) -> str:
        return f"the id {quote(self.row.id)} already belongs to a different claim (#{self.number}): use another id"


def wording(row: ClaimRow) -> dict[str, Any]:
    evidence = list(map(passage_record, row.evidence))
    return {"text": row.claim, "evidence": evidence, "speaker": row.speaker, "date": row.date, "url": row.url}


def queue_checks(project: Project, priority: Priority, count: int = 1) -> list[Job]:
    return queueing.enqueue(kind=CHECK, queue=Queue.GPU, project=project, priority=priority, count=count)


def set_going(claims: Sequence[Claim], project: Project, priority: Priority) -> None:
    """Give each a new job: a search if it has no evidence of its own and there is somewhere to look, else a check."""
    can_search = sources.has_any(project)
    to_find, to_check = list[Claim](), list[Claim]()
    for claim in claims:
        has_none = claim.origin == Origin.FOUND or (claim.origin == Origin.GIVEN and not claim.evidence)
        (to_find if claim.pointers or (has_none and can_search) else to_check).append(claim)
    jobs = queueing.enqueue(kind=FIND, queue=Queue.SEARCH, project=project, priority=priority, count=len(to_find))
    for claim, job in zip(to_find + to_check, jobs + queue_checks(project, priority, len(to_check)), strict=True):
        claim.job = job


def add_claims(
    rows: Sequence[ClaimRow],
    *,
    project: Project,
    by: User | None,
    priority: Priority,
    upload: Upload | None = None,
    origin: Origin = Origin.GIVEN,
) -> list[Arrival]:
    drafts = []
    for row in rows:
        fields = wording(row) | ({"pointers": row.pointers} if row.pointers else {})
        content = fingerprint(fields)
        drafts.append(
            Claim(
                project=project,
                reference=row.id if row.id and not row.id_is_index else content[:MADE_UP_ID_CHARS],
                fingerprint=content,
                upload=upload,
                origin=origin,
                created_by=by,
                **fields,
            )
        )
    with transaction.atomic():
        Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # two senders must not both find an id free
        present = project.claims.filter(reference__in=[draft.reference for draft in drafts])
        holders = {claim.reference: claim for claim in present.only("project", "reference", "fingerprint")}
        new = [draft for draft in drafts if holders.setdefault(draft.reference, draft) is draft]
        set_going(new, project, priority)
        Claim.objects.bulk_create(new)
    arrivals = []
    for row, draft in zip(rows, drafts, strict=True):
        holder = holders[draft.reference]
        fate = (
            Fate.ADDED if holder is draft else Fate.SKIPPED if holder.fingerprint == draft.fingerprint else Fate.REFUSED
        )
        arrivals.append(Arrival(row, fate, holder.pk))
    return arrivals


@transaction.atomic
def submit(row: ClaimRow, *, project: Project, by: User, priority: Priority = Priority.PERSON) -> tuple[Claim, bool]:
    """One claim that someone is waiting for, and whether it is new."""
    (arrival,) = add_claims([row], project=project, by=by, priority=priority)
    if arrival.fate is Fate.REFUSED:
        raise Conflict(arrival.objection)
    if arrival.fate is Fate.ADDED:
        audit.record("added a claim", by=by, project=project, claim=arrival.number)
    else:
        queueing.hurry(Job.objects.filter(claim=arrival.number), priority)
    return project.claims.get(pk=arrival.number), arrival.fate is Fate.ADDED


def submit_many(rows: Sequence[ClaimRow], *, project: Project, by: User) -> list[Arrival]:
    arrivals = add_claims(rows, project=project, by=by, priority=Priority.BULK)
    if added := sum(arrival.fate is Fate.ADDED for arrival in arrivals):
        audit.record("added claims", by=by, project=project, detail=str(added))
    return arrivals


def import_upload(file: Any, seat: Seat) -> Upload:
    """A file sent over HTTP."""
    check_size(file.size, settings.MAX_UPLOAD_BYTES, "the upload", "split it, or use factcheck import claims")
    return import_claims(read_claims(file.file, file.name), name=file.name, project=seat.project, by=seat.user)


def import_claims(
    rows: Iterable[ClaimRow | Problem], *, name: str, project: Project, by: User | None, report: Report = silently
) -> Upload:
    upload = Upload(project=project, name=name, created_by=by)

    def store(batch: list[ClaimRow]) -> list[Problem]:
        arrivals = add_claims(batch, project=project, by=by, priority=Priority.BULK, upload=upload)
        upload.added += sum(arrival.fate is Fate.ADDED for arrival in arrivals)
        upload.skipped += sum(arrival.fate is Fate.SKIPPED for arrival in arrivals)
        return [Problem(a.row.line, a.objection) for a in arrivals if a.fate is Fate.REFUSED]

    take_in(rows, upload, store, report)
    return upload
