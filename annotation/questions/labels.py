"""What is known of a question's quality, from three sources that are never mixed up."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from django.db.models import QuerySet

from annotation.models import Item, Specimen
from correction import reviews
from correction.models import AnswerPair, Decision, Reason, Review
from factcheck.accounts.models import Project
from factcheck.nlp.edits import differences
from factcheck.nlp.quality.examples import GOOD_OUTCOMES
from factcheck.nlp.results import Label, Span
from factcheck.nlp.words import content_stems

GOOD, BAD = "good", "bad"
QUESTIONS_AT_ONCE = 500


class Source(StrEnum):
    """Best first."""

    ANNOTATORS = "annotators"
    REVIEWER = "reviewer"  # inferred from a decision on the claim
    VERIFIER = "verifier"  # model-labelled


class Known(NamedTuple):
    specimen: Specimen
    labels: dict[Source, str]

    @property
    def best(self) -> tuple[Source, str] | None:
        """None while annotators disagree: a weaker label must not settle that."""
        return None if self.specimen.item.state == Item.State.CONFLICT else next(iter(self.labels.items()), None)


def specimens(project: Project) -> QuerySet[Specimen]:
    return Specimen.objects.filter(item__project=project).select_related("item", "question__pair")


def newest_first(chosen: QuerySet[Specimen]) -> Iterator[list[Known]]:
    """A few hundred at a time."""
    chunk = list(chosen.order_by("-pk")[:QUESTIONS_AT_ONCE])
    while chunk:
        yield known(chunk)
        chunk = list(chosen.filter(pk__lt=chunk[-1].pk).order_by("-pk")[:QUESTIONS_AT_ONCE])


def known(chunk: Sequence[Specimen]) -> list[Known]:
    decided = {r.run_id: r for r in reviews.standing().filter(run__in={s.question.run_id for s in chunk})}
    found = []
    for specimen in chunk:
        labels = {
            Source.ANNOTATORS: specimen.item.outcome,
            Source.REVIEWER: _inferred(specimen.claim, specimen.question.pair, decided.get(specimen.question.run_id)),
            Source.VERIFIER: {True: GOOD, False: BAD, None: ""}[GOOD_OUTCOMES.get(Label(specimen.outcome))],
        }
        found.append(Known(specimen, {source: label for source, label in labels.items() if label}))
    return found


def _inferred(claim: str, pair: AnswerPair, review: Review | None) -> str:
    """Good if its answer is what the reviewer put in. Bad if it missed the error, or explained a wrong decision."""
    if review is None:
        return ""
    if review.proposal:
        edits = [e for e in differences(claim, review.proposal.text) if e.span.overlaps(Span(*pair.claim_span))]
        return GOOD if any(content_stems(e.text) & content_stems(pair.evidence_answer) for e in edits) else BAD
    if not pair.explains or review.reason in (Reason.READS_BADLY, Reason.OTHER):
        return ""
    return GOOD if review.decision == Decision.CONFIRMED else BAD
