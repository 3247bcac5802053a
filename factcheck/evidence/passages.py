"""Keep passages, and get them back."""

import datetime
from collections.abc import Sequence

from factcheck.evidence import models
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.passages import passage_record
from factcheck.nlp.inputs import Passage

COLUMNS = ("text", "title", "page", "line", "url", "publisher", "date")


def keep(project_id: int, passages: Sequence[Passage]) -> list[int]:
    """The ids of the project's copies, which are made where they are new."""
    digests = [fingerprint(passage_record(passage)) for passage in passages]
    copies = [
        models.Passage(
            project_id=project_id,
            digest=digest,
            text=passage.text,
            title=passage.title,
            page=passage.page or "",
            line=passage.line,
            url=passage.url or "",
            publisher=passage.publisher or "",
            date=passage.date,
        )
        # In one order everywhere, so that two workers with the same passages cannot deadlock.
        for digest, passage in sorted(dict(zip(digests, passages, strict=True)).items())
    ]
    models.Passage.objects.bulk_create(copies, ignore_conflicts=True)
    ids = dict(models.Passage.objects.filter(project=project_id, digest__in=digests).values_list("digest", "id"))
    return [ids[digest] for digest in digests]


def from_columns(
    text: str, title: str, page: str, line: int | None, url: str, publisher: str, date: datetime.date | None
) -> Passage:
    return Passage(text, title, page or None, line, url or None, publisher or None, date)
