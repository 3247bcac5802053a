"""Claims with their results and decisions, as the rows of an export. It reads columns: instances are far slower."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import QuerySet

from correction import reviews
from correction.models import Citation, Question, Run, Verdict
from correction.runs import PASSAGE_COLUMNS
from factcheck.accounts import audit, bulk
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.claims.models import Claim
from factcheck.evidence import passages
from factcheck.formats.jsonl import json_lines
from factcheck.formats.passages import in_order, passage_record
from factcheck.formats.results import Findings, claim_row

CLAIMS_AT_ONCE = 500
CLAIM_COLUMNS = ["pk", "job_id", "state", "reference", "text", "evidence", "speaker", "date", "url"]
PAIR_COLUMNS = ["text", "pair__claim_answer", "pair__evidence_answer", "pair__similarity"]
VERDICT_COLUMNS = ["proposal", "proposal__rank", "proposal__text", "label", "supports", "refutes", "unsettled"]
DECISION_COLUMNS = {
    "decision": "decision",
    "final_text": "proposal__text",
    "final_verdict": "verdict",
    "final_text_verdict": "proposal__verdict__label",
    "reason": "reason",
    "note": "note",
    "reviewer": "reviewer__username",
    "reviewed_at": "created_at",
}
UNDECIDED = dict.fromkeys(DECISION_COLUMNS)
Row = dict[str, Any]


def export_corrections(project: Project, *, only_reviewed: bool, by: User | None) -> Iterator[bytes]:
    """JSONL of the project as it stood at one moment, a few hundred claims at a time."""
    audit.record("exported corrections", by=by, project=project)
    claims = project.claims.filter(state=Claim.State.REVIEWED) if only_reviewed else project.claims.all()
    with snapshot():
        for page in bulk.pages(claims.values_list(*CLAIM_COLUMNS, named=True), CLAIMS_AT_ONCE):
            yield json_lines(claim_rows(page))


def claim_rows(claims: Sequence[Claim]) -> list[Row]:
    """Of each claim it needs only CLAIM_COLUMNS. Five queries, however many claims."""
    results, decisions, rows = _results(claims), _decisions(claims), []
    nothing = Findings()
    for claim in claims:
        found, evidence, ratings = results.get(claim.job_id) or (nothing, list(map(in_order, claim.evidence)), [])
        row = claim_row(claim.reference, claim.text, evidence, found)
        row["runners_up"] = [text for text, _ in found.proposals[1:]]
        row["question_ratings"] = ratings
        row["speaker"] = claim.speaker or None
        row["date"] = claim.date and claim.date.isoformat()
        row["url"] = claim.url or None
        row |= decisions.get(claim.pk, UNDECIDED)
        if row["decision"] and not row["final_text"]:
            row["final_text"] = claim.text
        rows.append(row)
    return rows


def _results(claims: Sequence[Claim]) -> dict[int, tuple[Findings, list[Row], list[Row]]]:
    """By job: what its run found, what it cited, and how its questions were rated."""
    unchecked = Claim.State.UNCHECKED.value
    jobs = [claim.job_id for claim in claims if claim.state != unchecked]
    runs = list(bulk.among(Run.objects.values_list("pk", "job", "explanation"), "job", jobs))
    ids = [run for run, _, _ in runs]
    cited = _by_run(Citation.objects.values_list("run", *PASSAGE_COLUMNS).order_by("run", "rank"), ids)
    asked = _by_run(
        Question.objects.values_list("run", *PAIR_COLUMNS, "quality", "dropped").order_by("run", "rank"), ids
    )
    judged = _by_run(Verdict.objects.values_list("run", *VERDICT_COLUMNS).order_by("run", "proposal__rank"), ids)
    results = {}
    for run, job, explanation in runs:
        verdict, *chances = next(one[3:] for one in judged[run] if one[0] is None)
        proposals = [(text, label) for _, rank, text, label, *_ in judged[run] if rank is not None]
        pairs = [pair for *pair, _, dropped in asked[run] if not dropped]
        results[job] = (
            Findings(verdict, max(chances), explanation, proposals, pairs),
            [passage_record(passages.from_columns(*passage)) for passage in cited[run]],
            [{"question": text, "quality": quality, "dropped": dropped} for text, *_, quality, dropped in asked[run]],
        )
    return results


def _by_run(rows: QuerySet[Any, Any], ids: list[int]) -> dict[int, list[tuple[Any, ...]]]:
    groups = defaultdict(list)
    for row in bulk.among(rows, "run", ids):
        groups[row[0]].append(row[1:])
    return groups


def _decisions(claims: Sequence[Claim]) -> dict[int, Row]:
    reviewed, decisions = Claim.State.REVIEWED.value, {}
    standing = bulk.among(reviews.standing(), "claim", [claim.pk for claim in claims if claim.state == reviewed])
    for number, *texts, moment in standing.values_list("claim", *DECISION_COLUMNS.values()):
        values = [*(text or None for text in texts), moment.isoformat(timespec="seconds")]
        decisions[number] = dict(zip(DECISION_COLUMNS, values, strict=True))
    return decisions
