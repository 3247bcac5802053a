"""The job behind the search page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from factcheck.accounts.errors import Refusal
from factcheck.evidence import sources
from factcheck.evidence.models import Search
from factcheck.evidence.searches import MOST_RESULTS, SEARCH
from factcheck.formats.passages import passage_record
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.retrieval.ranking import Retriever
from factcheck.nlp.retrieval.sources import Before, Source


@dataclass
class Forgiving:
    """Notes an outage, for the page to show beside what the other sources gave."""

    source: Source
    trouble: str = field(default="", init=False)

    def search(self, query: str, limit: int, before: Before) -> list[Passage]:
        try:
            return self.source.search(query, limit, before)
        except Refusal as refusal:
            self.trouble = str(refusal)
            return []


def answer(search: Search) -> Outcome:
    outside = list(map(Forgiving, sources.outside(search.project)))
    with working_pipeline(search.project) as pipeline:
        retriever = Retriever([*sources.indexes(search.project), *outside], pipeline.models)
        passages = [hit.passage for hit in retriever.ranked(search.query, search.before)[:MOST_RESULTS]]
        judgements = pipeline.verify([Case(search.claim, (passage,), retrieved=True) for passage in passages])
    results = [
        {**passage_record(passage), "stance": judgement.label.value, "confidence": round(judgement.confidence, 4)}
        for passage, judgement in zip(passages, judgements, strict=True)
    ]
    trouble = " ".join(source.trouble for source in outside)
    return partial(Search.objects.filter(pk=search.pk).update, results=results, trouble=trouble)


def _work(job_ids: Sequence[int]) -> dict[int, Outcome]:
    return {search.pk: answer(search) for search in Search.objects.filter(pk__in=job_ids).select_related("project")}


ANSWER_SEARCH = Kind(SEARCH, Queue.SEARCH, _work, largest_batch=1)
