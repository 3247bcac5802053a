"""Run claims with known answers through retrieval and verification."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from factcheck.accounts.models import Project
from factcheck.evidence.index import Index
from factcheck.formats.jsonl import as_id
from factcheck.formats.labelled import GoldClaim
from factcheck.jobs.inference import pipeline_of
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label
from factcheck.nlp.retrieval.measures import FEVER_DEPTH, Trial, measures
from factcheck.nlp.retrieval.ranking import Retriever

CLAIMS_AT_ONCE = 64


class Prediction(NamedTuple):
    row: GoldClaim
    case: Case
    verdict: Label


def predictions(rows: Sequence[GoldClaim], index: Index, project: Project) -> Iterator[Prediction]:
    pipeline = pipeline_of(project)
    retriever = Retriever([index], pipeline.models)
    for start in range(0, len(rows), CLAIMS_AT_ONCE):
        batch = rows[start : start + CLAIMS_AT_ONCE]
        cases = [retriever.case(row.claim, row.date) for row in batch]
        yield from map(Prediction, batch, cases, (judgement.label for judgement in pipeline.verify(cases)))


def report(made: Sequence[Prediction], project: Project) -> dict[str, float | None]:
    """Only a refuted claim can be corrected, so the slow stages run only where one was refuted by mistake."""
    mistaken = [case for row, case, verdict in made if verdict is Label.REFUTES and row.label not in (None, verdict)]
    results = zip(mistaken, pipeline_of(project).check(mistaken), strict=True)
    corrected = {case for case, result in results if result.correction}
    trials = [
        Trial(row.label, row.sets, verdict, case.evidence, case in corrected)
        for row, case, verdict in made
        if row.label
    ]
    return {"claims": len(trials), **measures(trials)}


def submission_row(prediction: Prediction) -> dict[str, Any]:
    """FEVER's answers spell page names with decomposed accents."""
    cited = prediction.case.evidence[:FEVER_DEPTH]
    return {
        "id": as_id(prediction.row.id),
        "predicted_label": prediction.verdict.value,
        "predicted_evidence": [[unicodedata.normalize("NFD", p.page or ""), p.line] for p in cited],
    }
