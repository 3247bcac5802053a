"""Putting claims on the desk. Sending the same rows again adds nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple

from django.db import transaction

from factcheck.accounts import audit, bulk
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict
from factcheck.accounts.models import Project, User
from factcheck.claims.imports import Report, one_sender, silently, take_in
from factcheck.claims.models import MADE_UP_ID_CHARS, Claim, Origin, Upload
from factcheck.evidence import sources
from factcheck.formats.claims import ClaimRow, read_claims
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import Problem, quote
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority

FIND, CHECK = "find_evidence", "check_claim"
Fields = dict[str, Any]  # of a claim, by the names of its attributes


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


class Draft(NamedTuple):
    row: ClaimRow
    fields: Fields


def wording(row: ClaimRow) -> dict[str, Any]:
    evidence = list(map(passage_record, row.evidence))
    return {"text": row.claim, "evidence": evidence, "speaker": row.speaker, "date": row.date, "url": row.url}


def queue_checks(project: Project, priority: Priority, count: int = 1) -> list[Job]:
    return queueing.enqueue(kind=CHECK, queue=Queue.GPU, project=project, priority=priority, count=count)


def set_going(claims: Sequence[Claim], project: Project, priority: Priority) -> None:
    fields = [{"origin": claim.origin, "evidence": claim.evidence, "pointers": claim.pointers} for claim in claims]
    for claim, job_id in zip(claims, _new_jobs(fields, project, priority), strict=True):
        claim.job_id = job_id


def _new_jobs(claims: Sequence[Fields], project: Project, priority: Priority) -> list[int]:
    """For each, a search if it has no evidence of its own and there is somewhere to look, else a check."""
    can_search = sources.has_any(project)

    def has_none(claim: Fields) -> bool:
        return bool(claim["origin"] == Origin.FOUND or (not claim["evidence"] and claim["origin"] == Origin.GIVEN))

    to_find = [bool(claim["pointers"]) or (can_search and has_none(claim)) for claim in claims]
    enqueue = partial(queueing.enqueue_ids, project=project, priority=priority)
    searches = iter(enqueue(kind=FIND, queue=Queue.SEARCH, count=to_find.count(True)))
    checks = iter(enqueue(kind=CHECK, queue=Queue.GPU, count=to_find.count(False)))
    return [next(searches if is_to_find else checks) for is_to_find in to_find]


def _draft(row: ClaimRow, origin: str = Origin.GIVEN.value) -> Draft:
    fields = wording(row)
    fields["pointers"] = row.pointers
    fields["fingerprint"] = content = fingerprint(fields)
    fields["reference"] = row.id if row.id and not row.id_is_index else content[:MADE_UP_ID_CHARS]
    fields["origin"] = origin
    return Draft(row, fields)


def _store(drafts: Sequence[Draft], template: Claim, priority: Priority) -> list[Arrival]:
    """With the project locked."""
    project = template.project
    present = bulk.among(project.claims.all(), "reference", [fields["reference"] for _, fields in drafts])
    holders: dict[str, Fields] = {
        claim["reference"]: dict(claim) for claim in present.values("id", "reference", "fingerprint")
    }
    new = [fields for _, fields in drafts if holders.setdefault(fields["reference"], fields) is fields]
    for fields, job_id in zip(new, _new_jobs(new, project, priority), strict=True):
        fields["job_id"] = job_id
    for fields, number in zip(new, bulk.insert(template, new), strict=True):
        fields["id"] = number
    arrivals, (added, skipped, refused) = [], Fate
    for row, fields in drafts:
        holder = holders[fields["reference"]]
        fate = added if holder is fields else skipped if holder["fingerprint"] == fields["fingerprint"] else refused
        arrivals.append(Arrival(row, fate, holder["id"]))
    return arrivals


def add_claims(
    rows: Sequence[ClaimRow], *, project: Project, by: User | None, priority: Priority, origin: Origin = Origin.GIVEN
) -> list[Arrival]:
    drafts = [_draft(row, origin) for row in rows]
    with one_sender(project):
        return _store(drafts, Claim(project=project, created_by=by), priority)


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
    return import_claims(read_claims(file.file, file.name), name=file.name, project=seat.project, by=seat.user)


def import_claims(
    rows: Iterable[ClaimRow | Problem], *, name: str, project: Project, by: User | None, report: Report = silently
) -> Upload:
    upload = Upload(project=project, name=name, created_by=by)

    def store(batch: list[Draft]) -> list[Problem]:
        arrivals = _store(batch, Claim(project=project, created_by=by, upload=upload), Priority.BULK)
        fates = Counter(arrival.fate for arrival in arrivals)
        upload.added += fates[Fate.ADDED]
        upload.skipped += fates[Fate.SKIPPED]
        return [Problem(a.row.line, a.objection) for a in arrivals if a.fate is Fate.REFUSED]

    drafts = (row if isinstance(row, Problem) else _draft(row) for row in rows)
    take_in(drafts, upload, store, report, tables=[Claim, Job])
    return upload
