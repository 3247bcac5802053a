"""Sample data and small tools that tests share."""

import datetime
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from threading import Barrier

from django.apps import apps
from django.db import connection
from hypothesis import settings

from annotation.questions.study import offer
from correction.checking import hand_to_reviewers
from factcheck.jobs import leases, running
from factcheck.nlp.inputs import Passage
from factcheck.nlp.quality.study import Study
from factcheck.nlp.results import Answer, AnswerPair, Judgement, Label, Place, Proposal, Result, Span

PASSWORD = "a long enough password"
SECRET = "Nightingale"
HTMX = {"HX-Request": "true"}
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)

CLAIM = "The bridge reopened in 2019."
CORRECTION = "The bridge reopened in 2021."
RUNNER_UP = "The bridge reopened in May 2021."
SOURCE = Passage(
    "It closed after the floods. It reopened in May 2021.",
    title="Alder Street bridge",
    url="https://example.org/bridge",
    publisher="Borough Council",
    date=datetime.date(2021, 6, 1),
)
FOLLOWS, CONTRADICTED = Judgement(0.97, 0.01, 0.02), Judgement(0.01, 0.98, 0.01)
REFUTED = Result(
    claim=CLAIM,
    judgement=CONTRADICTED,
    explanation="When did the bridge reopen? The claim says “2019”; the source says “2021”.",
    evidence=(SOURCE,),
    deciding=(Place(0, Span(28, 52)),),
    pairs=(
        AnswerPair(
            "When did the bridge reopen?",
            Answer("2019", Span(23, 27), 0.9),
            Answer("2021", Span(68, 72), 0.8),
            Place(0, Span(47, 51)),
            75,
            explains=True,
        ),
    ),
    proposals=(Proposal(CORRECTION, "editor", FOLLOWS, -0.5), Proposal(RUNNER_UP, "answer", FOLLOWS, -2.0)),
    sentences_read=2,
    sentences_given=2,
    read=f"{SOURCE.title}: {SOURCE.text}",
)
SUPPORTED = replace(REFUTED, judgement=FOLLOWS, proposals=(), explanation="The source agrees.")


def finish_check(claim, result=REFUTED):
    """Store a given result as a worker would, for tests that are not about the models."""
    leases.finish(claim.job_id, lambda: hand_to_reviewers(claim, replace(result, claim=claim.text), {}))
    claim.refresh_from_db()
    return claim


def offer_questions(claim, features=None, outcome=Label.SUPPORTS):
    """Ready a checked claim's questions for annotators as a worker would, and give the last one's item."""
    run = claim.runs.get(job=claim.job_id)
    studies = [Study(features or {"question_words": 5}, outcome)] * run.questions.count()
    leases.finish(run.study_id, lambda: offer(run, studies))
    return claim.project.items.filter(specimen__question__run=run).last()


def at_once(*calls):
    """Each call on its own thread and connection. Gives their results, or the errors that they raised."""
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        try:
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def rows_of(data):
    return [json.loads(line) for line in (data if isinstance(data, str) else data.decode()).splitlines()]


def jsonl(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def article_around(claim, before="", after=""):
    """An article in which the claim is marked, with the claim's own number."""
    reading, submitting = (claim.project.jobs.create(kind="done", priority=0, state="done") for _ in range(2))
    article = claim.project.articles.create(
        pk=claim.pk, fingerprint=claim.pk, text=before + claim.text + after, job=reading, created_by=claim.created_by
    )
    start = len(before)
    article.marks.create(start=start, end=start + len(claim.text), wording=claim.text, job=submitting, claim=claim)
    return article


def traces():
    """The tables, and for SQLite the files, in which the secret can still be found."""
    found = [model.__name__ for model in apps.get_models() if SECRET in str(list(model.objects.values()))]
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        found += [
            file.name for file in database.parent.glob(f"{database.name}*") if SECRET.encode() in file.read_bytes()
        ]
    return found


def run_jobs(*queues):
    """As a worker would, until nothing waits in these queues."""
    while sum(running.run_batch(queue, "test") for queue in queues):
        pass
