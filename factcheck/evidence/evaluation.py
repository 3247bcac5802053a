"""Run claims with known answers through retrieval and verification."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from factcheck.evidence.index import Index
from factcheck.formats.claims import ClaimRow
from factcheck.formats.labelled import GoldClaim
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.inputs import Case
from factcheck.nlp.results import Label
from factcheck.nlp.retrieval.measures import FEVER_DEPTH, Trial
from factcheck.nlp.retrieval.ranking import Retriever

CLAIMS_AT_ONCE = 64


def predictions(rows: Sequence[ClaimRow], index: Index) -> Iterator[tuple[Case, Label]]:
    pipeline = load_pipeline()
    retriever = Retriever([index], pipeline.models)
    for start in range(0, len(rows), CLAIMS_AT_ONCE):
        cases = [retriever.case(row.claim, row.date) for row in rows[start : start + CLAIMS_AT_ONCE]]
        yield from zip(cases, (judgement.label for judgement in pipeline.verify(cases)), strict=True)


def trial(gold: GoldClaim, case: Case, verdict: Label) -> Trial:
    """Only a refuted claim can be corrected, so the slow stages run only where one was refuted by mistake."""
    is_mistaken = verdict is Label.REFUTES and gold.label is not Label.REFUTES
    miscorrected = is_mistaken and load_pipeline().check([case])[0].correction is not None
    return Trial(gold.label, gold.sets, verdict, case.evidence, miscorrected)


def submission_row(claim_id: str, case: Case, verdict: Label) -> dict[str, Any]:
    """FEVER's ids are numbers, and its answers spell page names with decomposed accents."""
    return {
        "id": int(claim_id) if claim_id.isdecimal() and str(int(claim_id)) == claim_id else claim_id,
        "predicted_label": verdict.value,
        "predicted_evidence": [
            [unicodedata.normalize("NFD", p.page or ""), p.line] for p in case.evidence[:FEVER_DEPTH]
        ],
    }
