"""Changing a claim without overwriting a colleague."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from factcheck.accounts import audit
from factcheck.accounts.errors import Conflict, Refusal, as_sentence
from factcheck.accounts.models import User
from factcheck.accounts.projects import reviewers
from factcheck.claims import intake
from factcheck.claims.models import Claim, Comment, Origin, Wording
from factcheck.formats.claims import ClaimRow
from factcheck.formats.dates import unknown_order
from factcheck.formats.evidence import parse_evidence
from factcheck.formats.fields import parse_text
from factcheck.formats.passages import passage_record
from factcheck.formats.problems import BadRow
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.inputs import Passage

MAX_NOTE_CHARS = 5_000
REPEAT_WINDOW = datetime.timedelta(minutes=10)
NOT_A_REVIEWER = "The owner must be a reviewer in this project."
ASSIGNED, RECHECKED = "assigned a claim", "asked for a new check"


@contextmanager
def changing(claim: Claim, version: int) -> Iterator[None]:
    """A transaction that starts only if the claim is still as the person saw it, and raises its version."""
    with transaction.atomic():
        # Workers lock the job and then the claim. The same order here rules out a deadlock.
        list(Job.objects.select_for_update(no_key=True).filter(pk=claim.job_id).values("pk"))
        if not Claim.objects.filter(pk=claim.pk, version=version).update(version=F("version") + 1):
            raise Conflict(
                "This claim has changed since you opened it, so nothing was saved. Look again before you decide."
            )
        claim.refresh_from_db()
        yield


def assign(claim: Claim, *, version: int, owner: User | None, deadline: datetime.datetime | None, by: User) -> None:
    if owner and not reviewers(claim.project).contains(owner):
        raise Refusal(NOT_A_REVIEWER)
    if deadline and not 2000 <= deadline.year <= 2200:
        raise Refusal("The deadline's year must be between 2000 and 2200.")
    with changing(claim, version):
        claim.owner, claim.deadline = owner, deadline
        claim.save(update_fields=["owner", "deadline"])
        due = f", due {timezone.localtime(deadline):%d %b %Y, %H:%M %Z}" if deadline else ""
        audit.record(ASSIGNED, by=by, project=claim.project, claim=claim.pk, detail=f"to {owner or 'nobody'}{due}")


def recheck(claim: Claim, *, version: int, by: User) -> None:
    with changing(claim, version):
        _check_again(claim)
        audit.record(RECHECKED, by=by, project=claim.project, claim=claim.pk)


def revise(claim: Claim, row: ClaimRow, *, version: int, by: User) -> None:
    """New text or evidence. With no evidence, or only what was found for the old wording, it is searched for."""
    new = intake.wording(row)
    with changing(claim, version):
        if all(getattr(claim, name) == value for name, value in new.items()):
            raise Refusal("Nothing was changed.")
        old_texts, new_texts = ({p.text for p in evidence} for evidence in (claim.case.evidence, row.evidence))
        if claim.origin == Origin.FOUND and old_texts == new_texts:
            new["evidence"], new_texts = [], set()
        is_chosen = claim.origin != Origin.GIVEN and old_texts & new_texts
        _rewrite(claim, {**new, "origin": Origin.CHOSEN if is_chosen else Origin.GIVEN}, by)


def choose_evidence(claim: Claim, passages: Sequence[Passage], *, version: int, by: User) -> None:
    """A reviewer's own selection, which no later search replaces."""
    try:
        evidence = list(map(passage_record, parse_evidence(list(map(passage_record, passages)), unknown_order)))
    except BadRow as error:
        raise Refusal(as_sentence(error)) from error
    with changing(claim, version):
        is_given = claim.origin == Origin.GIVEN and claim.evidence and evidence
        _rewrite(claim, {"evidence": evidence, "origin": Origin.GIVEN if is_given else Origin.CHOSEN}, by)


@transaction.atomic
def comment(claim: Claim, text: str, *, by: User) -> Comment:
    """The same words straight after themselves are a double click, not a second comment."""
    text = checked_text(text, "the comment", MAX_NOTE_CHARS)
    if not text:
        raise Refusal("The comment is empty.")
    Claim.objects.select_for_update(no_key=True).only("pk").get(pk=claim.pk)
    last = claim.comments.filter(author=by, created_at__gt=timezone.now() - REPEAT_WINDOW).order_by("id").last()
    return last if last and last.text == text else claim.comments.create(author=by, text=text)


def checked_text(text: str, what: str, limit: int) -> str:
    try:
        return parse_text(text, what, limit)
    except BadRow as error:
        raise Refusal(as_sentence(error)) from error


def _rewrite(claim: Claim, new: dict[str, Any], by: User) -> None:
    """The old wording is kept, with the runs and reviews that were about it."""
    claim.revisions.create(replaced_by=by, **{field.name: getattr(claim, field.name) for field in Wording._meta.fields})
    for name, value in new.items():
        setattr(claim, name, value)
    claim.revision += 1
    claim.pointers = [] if claim.evidence else claim.pointers
    _check_again(claim)
    audit.record("revised a claim", by=by, project=claim.project, claim=claim.pk, detail=f"revision {claim.revision}")


def _check_again(claim: Claim) -> None:
    if claim.state == Claim.State.REVIEWED:
        raise Conflict("This claim has been reviewed. Undo the decision first.")
    replaced = claim.job_id
    intake.set_going([claim], claim.project, Priority.PERSON)
    claim.state, claim.verdict, claim.correction = Claim.State.UNCHECKED, "", ""
    claim.has_correction = claim.is_unsure = False
    claim.save()
    Job.objects.filter(pk=replaced).exclude(state=Job.State.DONE).delete()  # so that nobody retries it
