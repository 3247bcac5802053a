"""Reading files into a corpus, for the command and the job. Doing it again finishes what a crash cut short."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, cast

import numpy as np
from django.db import transaction
from numpy.typing import NDArray

from factcheck.evidence import index
from factcheck.evidence.corpora import CHANGE
from factcheck.evidence.models import Change, Corpus
from factcheck.formats.documents import Unit, read_documents
from factcheck.formats.problems import BadFile, Problem
from factcheck.jobs import presence
from factcheck.jobs.inference import load_pipeline
from factcheck.jobs.kinds import Kind, Outcome, Queue, Unavailable
from factcheck.nlp.config import ENGLISH, Config
from factcheck.nlp.errors import ModelError
from factcheck.nlp.inputs import Passage
from factcheck.nlp.retrieval.sources import titled

# About five minutes' work for one core. The default model reads only English.
EMBEDDED_UNASKED = {Corpus.Unit.SENTENCE.value: 40_000, Corpus.Unit.PARAGRAPH.value: 10_000}
PROBLEMS_KEPT = 50
REPORT_SECONDS = 0.5
Report = Callable[[str], object]


def quietly(words: str) -> None:
    """A report that goes nowhere."""


@contextmanager
def changing(corpus: Corpus, report: Report) -> Iterator[index.Writer]:
    """The corpus's writer. Afterwards the text is committed, and then the dense index catches up."""
    waiting = partial(report, "Waiting for another change to this corpus to end…")
    with index.writing(corpus.folder, corpus.language, waiting) as writer:
        yield writer
        report("Saving the index…")
        writer.commit()
        is_quick = corpus.language == ENGLISH and writer.passage_count <= EMBEDDED_UNASKED[corpus.unit]
        if corpus.dense == Corpus.Dense.ON or (corpus.dense == Corpus.Dense.AUTO and is_quick):
            model = Config.from_environment().models.similarity
            for done, total in writer.embed(model, _embed):
                report(f"Searchable by words. Indexing by meaning: {done:,} of {total:,} passages…")
        else:
            writer.drop_vectors()


def add_file(change: Change, file: BinaryIO, writer: index.Writer, report: Report, complain: Report = quietly) -> None:
    """Good documents go through, and the change counts what became of each."""
    corpus, size, reported_at = change.corpus, file.seek(0, 2), 0.0

    def refuse(problem: object) -> None:
        change.refused += 1
        change.problems += [str(problem)][: PROBLEMS_KEPT - len(change.problems)]
        complain(f"{change.name}: {problem}")

    file.seek(0)
    try:
        for document in read_documents(file, change.name):
            if isinstance(document, Problem):
                refuse(document)
            elif passages := document.passages(cast(Unit, corpus.unit), corpus.language):
                fate = writer.put(passages)
                setattr(change, fate, getattr(change, fate) + 1)
            if time.monotonic() - reported_at > REPORT_SECONDS:
                report(f"{file.tell() / max(size, 1):.0%} of {change.name[-60:]} read: {change}…")
                reported_at = time.monotonic()
    except BadFile as error:
        refuse(error)
    if not (change.added or change.replaced or change.unchanged or change.refused):
        refuse("the file holds no text")


def _embed(passages: Sequence[Passage]) -> NDArray[np.float32]:
    return load_pipeline().models.embedder.embed(list(map(titled, passages)))


def _work(job_ids: Sequence[int]) -> dict[int, Outcome]:
    changes = Change.objects.filter(job__in=job_ids).select_related("corpus")
    try:
        return {change.job_id: _apply(change, change.job_id) for change in changes if change.job_id}
    except ModelError as error:
        raise Unavailable(str(error)) from error


def _apply(change: Change, job_id: int) -> Outcome:
    report = partial(presence.report_progress, job_id)
    with changing(change.corpus, report) as writer:
        if change.removes:
            writer.remove(change.name)
        else:
            with change.file.open("rb") as file:
                add_file(change, file, writer, report)

    def store() -> None:
        change.save(force_update=True)
        transaction.on_commit(partial(change.file.unlink, missing_ok=True))

    return store


CHANGE_CORPUS = Kind(CHANGE, Queue.INDEX, _work, largest_batch=1, time_limit=24 * 60 * 60)
