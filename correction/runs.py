"""A pipeline result as rows, and back."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from typing import Any

from correction.models import OF_THE_CLAIM, AnswerPair, Citation, Proposal, Question, Run, Verdict
from factcheck.claims.models import Claim
from factcheck.evidence import passages
from factcheck.jobs import queueing
from factcheck.jobs.kinds import Queue
from factcheck.jobs.models import Priority
from factcheck.nlp import results
from factcheck.nlp.inputs import Passage
from factcheck.nlp.results import Judgement, Place, Result, Span

STUDY = "study_questions"  # the job that readies a run's questions for annotators
PASSAGE_COLUMNS = [f"passage__{column}" for column in passages.COLUMNS]


def verdict_of(judgement: Judgement, run_id: int, proposal: Proposal | None = None) -> Verdict:
    return Verdict(run_id=run_id, proposal=proposal, label=judgement.label.value, **asdict(judgement))


def store(claim: Claim, result: Result, *, method: str, setup: dict[str, Any]) -> Run:
    asked = [*result.pairs, *result.dropped]
    (study,) = queueing.enqueue(kind=STUDY, queue=Queue.GPU, project=claim.project, priority=Priority.IDLE)
    run = claim.runs.create(
        revision=claim.revision,
        job_id=claim.job_id,
        study=study,
        method=method,
        setup=setup,
        explanation=result.explanation,
        read=result.read,
        sentences_read=result.sentences_read,
        sentences_given=result.sentences_given,
    )
    Citation.objects.bulk_create(
        Citation(
            run=run,
            rank=rank,
            passage_id=passage_id,
            deciding=[[n, *place.span] for n, place in enumerate(result.deciding) if place.passage == rank],
            dissents=rank in result.dissenting,
        )
        for rank, passage_id in enumerate(passages.keep(claim.project_id, result.evidence))
    )
    questions = Question.objects.bulk_create(
        Question(run=run, rank=rank, text=pair.question, quality=pair.quality, dropped=rank >= len(result.pairs))
        for rank, pair in enumerate(asked)
    )
    AnswerPair.objects.bulk_create(
        AnswerPair(
            question=question,
            claim_answer=pair.claim_answer.text,
            claim_span=pair.claim_answer.span,
            claim_confidence=pair.claim_answer.confidence,
            evidence_answer=pair.evidence_answer.text,
            evidence_span=pair.evidence_answer.span,
            evidence_confidence=pair.evidence_answer.confidence,
            place=pair.place and [pair.place.passage, *pair.place.span],
            similarity=pair.similarity,
            explains=pair.explains,
        )
        for question, pair in zip(questions, asked, strict=True)
    )
    proposals = Proposal.objects.bulk_create(
        Proposal(run=run, rank=rank, text=proposal.text, source=proposal.source, score=proposal.score)
        for rank, proposal in enumerate(result.proposals)
    )
    verdicts = [verdict_of(p.judgement, run.pk, row) for p, row in zip(result.proposals, proposals, strict=True)]
    Verdict.objects.bulk_create([verdict_of(result.judgement, run.pk), *verdicts])
    return run


def cited(run_id: int) -> tuple[Passage, ...]:
    return cited_by([run_id])[run_id]


def cited_by(run_ids: Collection[int]) -> dict[int, tuple[Passage, ...]]:
    evidence: dict[int, tuple[Passage, ...]] = dict.fromkeys(run_ids, ())
    for run, *columns in Citation.objects.filter(run__in=run_ids).order_by("rank").values_list("run", *PASSAGE_COLUMNS):
        evidence[run] += (passages.from_columns(*columns),)
    return evidence


def current_verdicts(claims: Collection[Claim]) -> dict[int, str]:
    """The machine's own, whatever a reviewer has said since."""
    verdicts = Verdict.objects.filter(OF_THE_CLAIM, run__job__in=[claim.job_id for claim in claims])
    return dict(verdicts.values_list("run__claim", "label"))


def current_results(claims: Collection[Claim]) -> dict[int, Result]:
    """By claim number, for the claims that have been checked. Five queries, however many claims."""
    checked = {claim.job_id: claim for claim in claims if claim.state != Claim.State.UNCHECKED}
    runs = Run.objects.filter(job__in=checked).values_list(
        "id", "job", "explanation", "sentences_read", "sentences_given", "read"
    )
    ids = [run[0] for run in runs]

    evidence, proposals = defaultdict(list), defaultdict(list)
    pairs: dict[int, list[results.AnswerPair]] = defaultdict(list)
    dropped: dict[int, list[results.AnswerPair]] = defaultdict(list)
    deciding: dict[int, list[tuple[int, Place]]] = defaultdict(list)
    citations = Citation.objects.filter(run__in=ids).order_by("run", "rank")
    dissenting: dict[int, set[int]] = defaultdict(set)
    rows = citations.values_list("run", "rank", "deciding", "dissents", *PASSAGE_COLUMNS)
    for run, rank, sentences, dissents, *columns in rows:
        if dissents:
            dissenting[run].add(rank)
        evidence[run].append(passages.from_columns(*columns))
        deciding[run] += [(order, Place(rank, Span(*span))) for order, *span in sentences]

    for pair in AnswerPair.objects.filter(question__run__in=ids).select_related("question").order_by("question__rank"):
        (dropped if pair.question.dropped else pairs)[pair.question.run_id].append(pair.plain)

    verdicts = Verdict.objects.filter(run__in=ids).values_list("run", "proposal", "supports", "refutes", "unsettled")
    judgements: dict[tuple[int, int | None], Judgement] = {
        (run, proposal): Judgement(*probabilities) for run, proposal, *probabilities in verdicts
    }
    proposed = Proposal.objects.filter(run__in=ids, rank__isnull=False).order_by("run", "rank")
    for run, proposal, text, source, score in proposed.values_list("run", "id", "text", "source", "score"):
        proposals[run].append(results.Proposal(text, source, judgements[run, proposal], score or 0.0))

    return {
        checked[job].pk: Result(
            claim=checked[job].text,
            judgement=judgements[run, None],
            explanation=explanation,
            evidence=tuple(evidence[run]),
            deciding=tuple(place for _, place in sorted(deciding[run])),
            dissenting=frozenset(dissenting[run]),
            pairs=tuple(pairs[run]),
            proposals=tuple(proposals[run]),
            sentences_read=read,
            sentences_given=given,
            dropped=tuple(dropped[run]),
            read=text,
        )
        for run, job, explanation, read, given, text in runs
    }
