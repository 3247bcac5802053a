"""Named exports that give the same bytes for ever. They are in the database, so backups hold them."""

import re
import zlib
from collections.abc import Iterator
from functools import partial
from hashlib import file_digest
from tempfile import TemporaryFile

from django.db import transaction
from django.utils import timezone

from annotation.datasets.exports import Export
from annotation.datasets.options import OF_THE_DESK, Options
from annotation.models import Snapshot
from factcheck.accounts import audit, projects
from factcheck.accounts.database import snapshot as one_moment
from factcheck.accounts.errors import Conflict, Refusal
from factcheck.accounts.models import Project, User

NAME = re.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,99}")
PART_BYTES = 128_000


def take(project: Project, name: str, options: Options, *, by: User | None) -> tuple[Snapshot, bool]:
    """The snapshot of that name, and whether it is new. One that exists is never replaced."""
    if not NAME.fullmatch(name):
        raise Refusal("A snapshot's name is up to 100 letters, digits, dots, dashes and underscores, such as v1.0.")
    if options.format in OF_THE_DESK:
        raise Refusal("Snapshots are for datasets of labelled claims.")
    if earlier := _named(project, name, options):
        return earlier, False
    export, started = Export(project, options, by=by, described=True), timezone.now()
    with TemporaryFile() as file:
        file.writelines(export)
        size = file.tell()
        file.seek(0)
        digest = file_digest(file, "sha256").hexdigest()
        with transaction.atomic():
            projects.lock(project)
            if earlier := _named(project, name, options):
                return earlier, False
            if project.events.filter(action__startswith="purged", at__gte=started).exists():
                raise Conflict("Something was purged while the snapshot was being taken. Take it again.")
            taken = project.snapshots.create(
                name=name, options=options.stored(), card=export.card.text(), size=size, sha256=digest, by=by
            )
            file.seek(0)
            for part in iter(partial(file.read, PART_BYTES), b""):
                taken.parts.create(content=zlib.compress(part, 1))
            audit.record("took a snapshot", by=by, project=project, detail=name)
    return taken, True


def content(kept: Snapshot, *, by: User | None) -> Iterator[bytes]:
    audit.record("downloaded a snapshot", by=by, project=kept.project, detail=kept.name)
    with one_moment():
        for part in list(kept.parts.order_by("pk").values_list("pk", flat=True)):
            yield zlib.decompress(kept.parts.get(pk=part).content)


def file_name(kept: Snapshot) -> str:
    return f"{kept.project.slug}-{kept.name}.{Options(**kept.options).suffix}"


def remove(kept: Snapshot, *, by: User) -> None:
    audit.record("removed a snapshot", by=by, project=kept.project, detail=kept.name)
    kept.delete()


def _named(project: Project, name: str, options: Options) -> Snapshot | None:
    """Its format alone is enough to ask for it again."""
    kept = project.snapshots.filter(name=name).first()
    if kept and options.chosen() not in (
        theirs := Options(**kept.options).chosen(),
        {"format": kept.options["format"]},
    ):
        told = ", ".join(f"{option} {value}" for option, value in theirs.items())
        raise Conflict(f"The snapshot {name} exists, with other options ({told}). Choose another name.")
    return kept
