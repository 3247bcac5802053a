"""The job that writes an explanation. Only a worker calls into it."""

from collections.abc import Sequence
from functools import partial

from factcheck.accounts.errors import Refusal
from factcheck.jobs.inference import working_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue
from factcheck.nlp.articles.splitting import split
from factcheck.nlp.explanations.explaining import explain
from factcheck.nlp.explanations.options import Selector
from publishing.models import Suggestion
from publishing.suggestions import EXPLAIN


def write_explanations(job_ids: Sequence[int]) -> dict[int, Outcome]:
    return {one.job_id: _explain(one) for one in Suggestion.objects.filter(job__in=job_ids).select_related("claim")}


def _explain(suggestion: Suggestion) -> Outcome:
    texts = [text for text, _ in suggestion.texts]
    places = [(index, *sentence.span) for index, text in enumerate(texts) for sentence in split(text)]
    sentences = [" ".join(texts[index][start:end].split()) for index, start, end in places]
    # Evidence comes best first, where a ruling saves its findings for the end.
    selector = Selector.LEAD if suggestion.basis == Suggestion.Basis.EVIDENCE else None
    with working_pipeline() as pipeline:
        lines = explain(suggestion.claim.text, sentences, pipeline.models, selector=selector) if sentences else []
    if not lines:
        return Refusal("No sentence of it could be used.")
    stored = [{"text": line.text, "sources": [places[index] for index in line.sources]} for line in lines]
    return partial(Suggestion.objects.filter(pk=suggestion.pk).update, lines=stored)


WRITE_EXPLANATION = Kind(EXPLAIN, Queue.GPU, write_explanations, largest_batch=1)
