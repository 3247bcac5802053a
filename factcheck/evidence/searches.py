"""A person's own search of the sources. Words are matched at once; a worker then ranks and adds each stance."""

import datetime
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from factcheck.accounts.access import Seat
from factcheck.accounts.errors import Refusal
from factcheck.accounts.models import Project
from factcheck.evidence import sources
from factcheck.evidence.models import Search
from factcheck.formats.passages import passage_from_record
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Job, Priority
from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.sources import interleaved

SEARCH = "search"
MOST_RESULTS = 10
KEPT_FOR = datetime.timedelta(days=1)


class Finding(NamedTuple):
    passage: Passage
    stance: str | None = None
    confidence: float | None = None


@transaction.atomic
def start(
    seat: Seat, *, query: str, before: datetime.date | None, claim: str = "", priority: Priority = Priority.PERSON
) -> Search:
    """Stances are towards the claim or, without one, the query."""
    if not sources.has_any(seat.project):
        raise Refusal("There is nothing to search yet. An admin can add a corpus or switch Wikipedia on.")
    Job.objects.filter(search__created_at__lt=timezone.now() - KEPT_FOR).delete()
    (job,) = queueing.enqueue(kind=SEARCH, queue=Queue.SEARCH, project=seat.project, priority=priority)
    return seat.project.searches.create(job=job, query=query, claim=claim or query, before=before)


def findings(search: Search) -> list[Finding]:
    if search.results is not None:
        return [Finding(passage_from_record(row), row["stance"], row["confidence"]) for row in search.results]
    return list(map(Finding, by_words(search.project, search.query, search.before)))


def by_words(project: Project, query: str, before: datetime.date | None) -> list[Passage]:
    return interleaved(index.search(query, MOST_RESULTS, before) for index in sources.indexes(project))[:MOST_RESULTS]
