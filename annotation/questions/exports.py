"""Questions with their features and every label, as the rows of an export."""

from collections.abc import Iterator
from typing import Any

from annotation.labelling import adjudication
from annotation.labelling.records import adjudication_of, label_record
from annotation.models import Item
from annotation.questions import labels
from annotation.questions.labels import Known, Source
from factcheck.accounts import audit
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.formats.jsonl import json_lines
from factcheck.nlp.quality.features import feature_names


def export_questions(project: Project, *, by: User | None) -> Iterator[bytes]:
    """JSONL of the project as it stood at one moment, newest question first."""
    audit.record("exported questions", by=by, project=project)
    blank = dict.fromkeys(feature_names(), 0.0)
    with snapshot():
        for chunk in labels.newest_first(labels.specimens(project).select_related("question__run__claim")):
            items = adjudication.with_records(Item.objects.all()).in_bulk([k.specimen.item.pk for k in chunk])
            yield json_lines(_row(known, items[known.specimen.item.pk], project, blank) for known in chunk)


def _row(known: Known, item: Any, project: Project, blank: dict[str, float]) -> dict[str, Any]:
    specimen, question = known.specimen, known.specimen.question
    source, label = known.best or (None, None)
    return {
        "id": question.pk,
        "claim_id": question.run.claim.reference,
        "claim": specimen.claim,
        "question": question.text,
        "claim_answer": question.pair.claim_answer,
        "evidence_answer": question.pair.evidence_answer,
        "evidence": question.run.read,
        "features": blank | {name: float(value) for name, value in specimen.features.items()},
        "quality": question.quality,
        "dropped": question.dropped,
        "held_out": item.lane == Item.Lane.APART,
        "label": label,
        "label_source": source,
        "model_labelled": source == Source.VERIFIER,
        "labels": [label_record(label, project) for label in item.given],
        "adjudication": adjudication_of(item),
        "reviewer_label": known.labels.get(Source.REVIEWER),
        "verifier_label": known.labels.get(Source.VERIFIER),
    }
