"""Made-up people and work, put on the desk by the desk's own functions. No model runs."""

import datetime
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, islice
from random import Random

from django.apps import apps
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone

from annotation.campaign import judging, sending, upkeep
from annotation.labelling import adjudication, waves
from annotation.models import Item, Rules, Statement, Task
from annotation.models.campaign import Mutation
from annotation.questions.study import offer
from annotation.tasks import WORK
from benchmarks.speed.files import sentences
from benchmarks.speed.multiplying import multiply, run
from correction import reviews
from correction.checking import hand_to_reviewers
from factcheck.accounts.access import Seat, take_seat
from factcheck.accounts.models import Project, Role, User
from factcheck.claims import changes, intake
from factcheck.claims.models import Claim, Upload
from factcheck.formats.claims import parse_claim
from factcheck.jobs import leases
from factcheck.jobs.models import Job
from factcheck.nlp.quality.features import feature_names
from factcheck.nlp.quality.study import Study
from factcheck.nlp.results import Answer, AnswerPair, Judgement, Label, Place, Proposal, Result, Span
from publishing import drafts, releases

# By how common they are: the first is in two claims of three, and the tenth in one of ten.
WORDS = ["the", "said", *next(sentences(5_000)).lower().rstrip(".").split()]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))
JUDGEMENTS = [Judgement(0.9, 0.05, 0.05), Judgement(0.05, 0.9, 0.05), Judgement(0.05, 0.05, 0.9)]
COPIED = """jobs.Job claims.Claim accounts.AuditEvent matching.Precedent articles.Article articles.Mark
    correction.Run correction.Citation correction.Question correction.AnswerPair correction.Proposal correction.Verdict
    correction.Review correction.Withdrawal publishing.Publication publishing.Draft publishing.Release
    annotation.Specimen annotation.Statement annotation.Item annotation.Scope annotation.Assignment annotation.Label
    annotation.Adjudication annotation.Flag"""
chance = Random(0)


def seats(project: Project, role: Role, count: int) -> list[Seat]:
    users = [User.objects.get_or_create(username=f"{role}{number}")[0] for number in range(count)]
    for user in users:
        project.memberships.create(user=user, role=role)
    return [take_seat(user, project.slug, role) for user in users]


def session_of(seat: Seat) -> str:
    client = Client()
    client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
    return client.cookies["factcheck_session"].value


def sentence(words: int) -> str:
    return " ".join(chance.choices(WORDS, cum_weights=WEIGHTS, k=words)).capitalize() + "."


def import_claims(project: Project, count: int, passages: int = 1) -> Upload:
    rows = (
        parse_claim({"id": str(number), "claim": sentence(10), "evidence": [sentence(31) for _ in range(passages)]})
        for number in range(count)
    )
    return intake.import_claims(rows, name="claims.jsonl", project=project, by=None)


@transaction.atomic
def work_on(upload: Upload, admin: Seat, reviewers: Sequence[Seat], annotators: Sequence[Seat]) -> None:
    """Of 100 claims, 94 are checked, 60 reviewed, 20 labelled, 20 have questions to rate, and 2 are published."""
    project, claims = admin.project, list(upload.claims.select_related("project").order_by("id"))
    Rules.objects.create(project=project, retrain_after=0)
    waves.start(admin, number=1, name="", deadline=timezone.now() + datetime.timedelta(days=7))
    Job.objects.filter(claim__in=list(_share(claims, 94, 96))).update(state=Job.State.FAILED, error="It broke.")
    for claim in _share(claims, 0, 94):
        check(claim)
    for claim, owner in zip(_share(claims, 52, 62), cycle([admin, *reviewers])):
        changes.assign(claim, version=claim.version, owner=owner.user, deadline=timezone.now(), by=admin.user)
    for claim in _share(claims, 0, 62):
        choice = reviews.Choice("accepted" if claim.correction else "confirmed", claim.version)
        reviews.decide(claim, choice, chance.choice([admin, *reviewers]))
    for claim in _share(claims, 60, 62):
        reviews.undo(claim, version=claim.version, why="A slip.", seat=admin)
    for claim in _share(claims, 0, 2):
        written = drafts.starting_point(claim, None) | {"rating": "False", "explanation": sentence(40)}
        releases.publish(claim, version=drafts.save(claim, written, version=0, seat=admin).version, seat=admin)
    for claim in _share(claims, 2, 4):
        _put_in_article(claim, admin)
    for claim in _share(claims, 0, 20):
        sending.send_claims(admin, claim=claim.pk)
        _study(claim)
    _label(admin, annotators, count=len(claims) * 2 // 5)
    Job.objects.filter(state=Job.State.DONE, pk__gt=len(claims) // 20).update(
        finished_at=F("finished_at") - datetime.timedelta(days=1)
    )
    project.reviews.update(created_at=F("created_at") - datetime.timedelta(days=1))


def grow(project: Project, times: int) -> None:
    """With its claims in the text index, as the sweeper would leave them."""
    project.claims.update(is_indexed=True)
    if project.claims.count() == Claim.objects.count():
        multiply([apps.get_model(name).objects.all() for name in COPIED.split()], times)
    else:  # it is the newest project, and has nothing but an import
        multiply([project.jobs.all(), project.claims.all()], times)
    project.uploads.update(added=F("added") * times)


def settle() -> None:
    """As autovacuum would have, in the time that so much work takes."""
    if connection.vendor == "postgresql":
        run("VACUUM ANALYZE")


def _share(claims: Sequence[Claim], start: int, end: int) -> Iterator[Claim]:
    """From one percentile to another."""
    return islice(claims, len(claims) * start // 100, len(claims) * end // 100)


def check(claim: Claim) -> None:
    evidence, judgement = claim.case.evidence, chance.choice(JUDGEMENTS)
    asked, read = (Answer(text[:3], Span(0, 3), 0.9) for text in (claim.text, evidence[0].text))
    corrected = Proposal(f"{claim.text[:-1]} {sentence(1)}", "editor", JUDGEMENTS[0])
    result = Result(
        claim=claim.text,
        judgement=judgement,
        explanation=sentence(15),
        evidence=evidence,
        deciding=(Place(0, read.span),),
        pairs=tuple(AnswerPair(sentence(6), asked, read, Place(0, read.span), 75) for _ in range(2)),
        proposals=(corrected,) * (judgement.label == Label.REFUTES),
        sentences_read=1,
        sentences_given=1,
        read=evidence[0].text,
    )
    leases.finish(claim.job_id, lambda: hand_to_reviewers(claim, result, {"models": {"verifier": "made up"}}))
    claim.refresh_from_db()


def _study(claim: Claim) -> None:
    run = claim.runs.get()
    studies = [Study({name: chance.randint(1, 9) for name in feature_names()[::3]}, Label.SUPPORTS) for _ in range(2)]
    leases.finish(run.study_id or 0, lambda: offer(run, studies))


def _put_in_article(claim: Claim, admin: Seat) -> None:
    reading, marking = (claim.project.jobs.create(kind="made up", priority=0, state=Job.State.DONE) for _ in range(2))
    text = f"{claim.text} {sentence(300)}"
    article = claim.project.articles.create(fingerprint=claim.pk, text=text, job=reading, created_by=admin.user)
    article.marks.create(start=0, end=len(claim.text), wording=claim.text, job=marking, claim=claim)


def _label(admin: Seat, annotators: Sequence[Seat], count: int) -> None:
    project, rules = admin.project, Rules.of(admin.project.pk)
    for statement in project.statements.all()[::2]:
        Statement.objects.filter(pk=statement.pk).update(mutation=(kind := chance.choice(Mutation.values)))
        Item.objects.filter(statement=statement).update(mutation=kind)
    for task, answers in [(Task.CLAIM, count * 9 // 10), (Task.QUESTION, count // 2)]:
        work = WORK[task]
        for seat in chance.choices(annotators, k=answers):
            if held := work.next_for(seat, rules):
                values = list(work.values)
                value = values[held.item_id % len(values)] if chance.random() < 0.8 else chance.choice(values)
                passages = work.shown(held.item_id, seat.user).get("passages")
                cited = {"evidence": [[passages[0]["key"]]]} if passages else {}
                work.answer(seat, held, turn=held.turn, value=value, **cited)
    claims = project.items.filter(task=Task.CLAIM)
    for item in claims.filter(state=Item.State.CONFLICT)[::2]:
        adjudication.adjudicate(admin, item, judging.UNSETTLED, "", judging.VALUES)
    upkeep.set_gold(admin, claims.exclude(outcome="").earliest("id"), True)
    upkeep.repair(admin, claims.latest("id"), act="dropped", why="It makes no sense.")
