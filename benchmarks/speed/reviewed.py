"""Made-up results and reviews, of the usual size: a passage, three answer pairs and two proposals."""

from django.db import transaction

from benchmarks.speed.files import sentences
from correction.models import AnswerPair, Citation, Decision, Proposal, Question, Review, Run, Verdict
from factcheck.accounts import bulk
from factcheck.accounts.models import Project, User
from factcheck.claims.models import Claim
from factcheck.evidence.models import Passage
from factcheck.nlp.results import Label

AT_ONCE = 5_000


def make_up(project: Project, reviewer: User, count: int) -> None:
    """For the project's first claims."""
    claims = project.claims.order_by("pk").values_list("pk", "job", "text", "evidence")[:count]
    words = sentences(10)
    for batch in bulk.batched(list(claims), AT_ONCE):
        with transaction.atomic():
            runs = bulk.insert(
                Run(revision=1, setup={}, sentences_read=1, sentences_given=1),
                [{"claim_id": pk, "job_id": job, "explanation": next(words), "read": given[0]["text"]}
                 for pk, job, _, given in batch],
            )  # fmt: skip
            passages = bulk.insert(
                Passage(project=project), [{"digest": str(pk), "text": given[0]["text"]} for pk, _, _, given in batch]
            )
            cited = [{"run_id": run, "passage_id": passage} for run, passage in zip(runs, passages, strict=True)]
            bulk.insert(Citation(rank=0, deciding=[[0, 0, 40]]), cited)
            asked = [{"run_id": run, "rank": rank, "text": next(words)} for run in runs for rank in range(3)]
            pair = AnswerPair(
                claim_answer="in 2019", claim_span=[0, 7], claim_confidence=0.9, place=[0, 0, 7], similarity=75,
                evidence_answer="in 2021", evidence_span=[0, 7], evidence_confidence=0.8, explains=False,
            )  # fmt: skip
            bulk.insert(pair, [{"question_id": pk} for pk in bulk.insert(Question(quality=0.8), asked)])
            refuted = Verdict(label=Label.REFUTES, supports=0.01, refutes=0.98, unsettled=0.01)
            bulk.insert(refuted, [{"run_id": run} for run in runs])
            for rank in (1, 0):
                proposed = [{"run_id": run, "text": next(words)} for run in runs]
                proposals = bulk.insert(Proposal(rank=rank, source="editor", score=-0.5), proposed)
                judged = [{"run_id": run, "proposal_id": pk} for run, pk in zip(runs, proposals, strict=True)]
                bulk.insert(Verdict(label=Label.SUPPORTS, supports=0.98, refutes=0.01, unsettled=0.01), judged)
            review = Review(
                project=project, version=1, reviewer=reviewer, decision=Decision.ACCEPTED, verdict=Label.REFUTES
            )
            bulk.insert(review, [{"claim_id": pk, **best} for (pk, *_), best in zip(batch, judged, strict=True)])
            done = bulk.among(Claim.objects.all(), "pk", [pk for pk, *_ in batch])
            done.update(state=Claim.State.REVIEWED, verdict=Label.REFUTES)
    bulk.analyse([Claim, Run, Citation, Passage, Question, AnswerPair, Proposal, Verdict, Review])
