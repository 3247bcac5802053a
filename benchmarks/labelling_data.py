"""Made-up work for benchmarks/labelling.py."""

import sys
from random import Random
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, F
from django.test import Client

from annotation.campaign import making
from annotation.labelling.resolution import Vote
from annotation.labelling.tally import conclude
from annotation.models import Item, Label, Rules, Scope, Specimen, Statement, Task
from correction.models import AnswerPair, Question, Run
from factcheck.accounts import database
from factcheck.accounts.models import Project, Role, User
from factcheck.claims import intake
from factcheck.formats.claims import parse_claim
from factcheck.formats.jsonl import json_line
from factcheck.formats.passages import passage_record
from factcheck.jobs.models import Priority
from factcheck.nlp import results
from factcheck.nlp.inputs import Passage
from factcheck.nlp.quality.features import feature_names

AT_ONCE = 2_000
random = Random(0)
SENTENCES = [" ".join(f"w{int(30_000 ** random.random())}" for _ in range(25)) + "." for _ in range(5_000)]


def new_desk(people: int) -> list[str]:
    """A signed-in session for each annotator. The first is an admin too."""
    database.prepare()
    project, sessions = Project.objects.get(), []
    Rules.objects.create(project=project, retrain_after=0)
    for number in range(people):
        client, user = Client(), User.objects.create(username=f"person{number}")
        project.memberships.create(user=user, role=Role.ANNOTATOR if number else Role.ADMIN)
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        sessions.append(client.cookies["factcheck_session"].value)
    return sessions


def add_claims(count: int) -> None:
    """Each has a source and a full scope of eight passages, and wants two labels. All but a hundred have one.

    So people compete for the same last places.
    """
    project = Project.objects.get()

    def passage(number: int) -> dict[str, Any]:
        return passage_record(Passage(SENTENCES[number], f"Article {number // 5}", f"a{number // 5}", number % 5))

    for start in range(0, count, AT_ONCE):
        scopes, labels = [], []
        for number in range(start, min(count, start + AT_ONCE)):
            source, *others = map(passage, random.sample(range(len(SENTENCES)), 9))
            text, article = f"{number} {source['text'][:60]}.", f"a{number // 5}"
            statement = Statement(project=project, reference=str(number), text=text, article=article)
            item = making.new_item(project, Task.CLAIM, wave=0, wanted=2, statement=statement)
            scopes.append(Scope(item=item, source=source, passages=others))
            if number >= 100:
                vote = Vote(random.choice(list(results.Label)).value, {"evidence": [[source]], "condition": ""})
                labels.append(
                    Label(item=item, task=Task.CLAIM, outsider="earlier", value=vote.value, details=vote.details)
                )
                conclude(item, [vote])
        with transaction.atomic():
            making.add(project, scopes)
            Label.objects.bulk_create(labels)
    _settle()


def label_file(count: int) -> bytes:
    labels = list(results.Label)
    rows = (
        {
            "id": 10**9 + n,
            "claim": f"Claim {n}.",
            "label": labels[n % 3],
            "evidence": [[random.choice(SENTENCES)]],
            "source": f"b{n // 5}_1",
        }
        for n in range(count)
    )
    return b"".join(map(json_line, rows))


@transaction.atomic
def add_rated_questions(count: int) -> None:
    """Three to a claim, and as many again unrated. Noisy labels on dense features make the largest trees."""
    project, names = Project.objects.get(), feature_names()
    rows = [parse_claim({"claim": f"Claim {n}.", "evidence": SENTENCES[0]}) for n in range(2 * count // 3 + 1)]
    intake.add_claims(rows, project=project, by=None, priority=Priority.IDLE)
    fields = {"revision": 1, "setup": {}, "read": SENTENCES[0], "sentences_read": 1, "sentences_given": 1}
    runs = Run.objects.bulk_create(Run(claim=claim, job_id=claim.job_id, **fields) for claim in project.claims.all())
    questions = Question.objects.bulk_create(Question(run=run, rank=n, text="Why?") for run in runs for n in range(3))
    answers = {"claim_span": [0, 1], "evidence_span": [0, 1], "claim_confidence": 1, "evidence_confidence": 1}
    AnswerPair.objects.bulk_create(AnswerPair(question=q, similarity=0, explains=False, **answers) for q in questions)
    specimens, items = [], []
    for number, question in enumerate(questions):
        features = {name: round(random.random(), 3) for name in names}
        verdicts = {"verdict": "REFUTES", "outcome": random.choice(["SUPPORTS", "REFUTES"])}
        specimens.append(Specimen(question=question, claim=f"Claim {question.run_id}.", features=features, **verdicts))
        item = making.new_item(
            project, Task.QUESTION, wave=0, specimen=specimens[-1], lane=int(question.run_id % 5 == 0)
        )
        is_good = sum(features[name] for name in names[:3]) + random.gauss(0, 0.4) > 1.5
        conclude(item, [Vote("good" if is_good else "bad", {})] * (number < count))
        items.append(item)
    Specimen.objects.bulk_create(specimens)
    Item.objects.bulk_create(items)


def _settle() -> None:
    """As PostgreSQL's autovacuum would have, in the time that so many claims take to write."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


def check(answers: int) -> None:
    stored = Label.objects.exclude(annotator=None).count()
    too_often = Item.objects.filter(wanted__gt=0).annotate(n=Count("labels")).filter(n__gt=F("wanted")).count()
    too_often += Item.objects.filter(wanted__gt=0, taken__gt=F("wanted")).count()
    print(f"{answers:,} answers sent, {stored:,} stored; {too_often} items handed out too often")
    if answers != stored or too_often:
        sys.exit(1)
