"""Making, changing and removing a project's corpora. The slow part of a change is a job."""

import os
import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction

from factcheck.accounts import audit
from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Project, User
from factcheck.evidence.index import Index
from factcheck.evidence.models import CORPORA, Change, Corpus
from factcheck.formats.limits import check_size
from factcheck.formats.problems import quote
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.config import ENGLISH

CHANGE = "change_corpus"
LONGEST_NAME = 100
DOOMED = ".removed"


def named(project: Project, name: str) -> Corpus:
    if corpus := project.corpora.filter(name=storable(name)).first():
        return corpus
    names = ", ".join(corpus.name for corpus in project.corpora.all())
    advice = f"The corpora are: {names}." if names else "Make one with: factcheck corpus add NAME FILE..."
    raise Refusal(f"There is no corpus called {quote(name)}. {advice}")


def searchable(project: Project, name: str) -> Index:
    """For a command, which would otherwise find no evidence for any claim and seem to have worked."""
    index = named(project, name).open()
    if not index.passage_count:
        raise Refusal(f"The corpus {quote(name)} is empty, or its files are not in this data folder.")
    return index


@transaction.atomic
def create(
    project: Project,
    *,
    name: str,
    language: str = ENGLISH,
    unit: str = Corpus.Unit.SENTENCE,
    dense: str = Corpus.Dense.AUTO,
    by: User | None,
) -> Corpus:
    if not (name.strip() and name.isprintable() and len(name) <= LONGEST_NAME):
        raise Refusal(f"A corpus needs a name of 1 to {LONGEST_NAME} printable characters.")
    settings_ = {"language": language, "unit": unit, "dense": dense}
    corpus, is_new = project.corpora.get_or_create(name=name, defaults=settings_)
    if not is_new:
        raise Conflict(f"There is already a corpus called {quote(name)}.")
    audit.record("made a corpus", by=by, project=project, detail=f"corpus #{corpus.pk}")
    return corpus


def upload(corpus: Corpus, files: Sequence[Any], seat: Seat) -> list[Change]:
    """Files sent over HTTP. Each is safely on disk before its job exists."""
    size = sum(file.size for file in files)
    check_size(size, settings.MAX_UPLOAD_BYTES, "the upload", "send less at once, or use factcheck corpus add")
    changes = [Change(corpus=corpus, name=storable(file.name), upload=uuid4(), created_by=seat.user) for file in files]
    corpus.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for file, change in zip(files, changes, strict=True):
        with change.file.open("wb") as copy:
            copy.writelines(file.chunks())
            copy.flush()
            os.fsync(copy.fileno())
    return _queue(corpus, changes, "added files to a corpus", seat)


def remove_document(corpus: Corpus, page: str, seat: Seat) -> Change:
    if not corpus.open().document(page):
        raise Refusal(f"The corpus has no document with the id {quote(page)}.")
    change = Change(corpus=corpus, name=page, removes=True, created_by=seat.user)
    return _queue(corpus, [change], "removed a document from a corpus", seat)[0]


def remove(corpus: Corpus, *, by: User | None) -> None:
    """Checks that cited it keep their own copies of those passages."""
    audit.record("removed a corpus", by=by, project=corpus.project, detail=f"corpus #{corpus.pk}")
    Job.objects.filter(corpus_change__corpus=corpus).delete()
    erase_folders([corpus.folder])
    corpus.delete()


def erase_folders(folders: Iterable[Path]) -> None:
    """Each is first renamed, so that no search finds half of it, and the next call finishes an interrupted one."""
    for folder in folders:
        with suppress(FileNotFoundError):
            folder.rename(folder.with_name(f"{uuid4().hex}{DOOMED}"))
    for doomed in (settings.HOME / CORPORA).glob(f"*{DOOMED}"):
        shutil.rmtree(doomed, ignore_errors=True)


def storable(name: str) -> str:
    """File names and arguments may hold what no database can."""
    return name.encode(errors="replace").decode().replace("\0", "")


@transaction.atomic
def _queue(corpus: Corpus, changes: list[Change], act: str, seat: Seat) -> list[Change]:
    jobs = queueing.enqueue(
        kind=CHANGE, queue=Queue.INDEX, project=corpus.project, priority=Priority.BULK, count=len(changes)
    )
    for change, job in zip(changes, jobs, strict=True):
        change.job = job
        change.save()
    audit.record(act, by=seat.user, project=corpus.project, detail=f"corpus #{corpus.pk}")
    return changes
