"""The project's labelled claims as the rows of a dataset, a few hundred at a time."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.campaign.making import condition_reference
from annotation.datasets.options import Options
from annotation.datasets.resolving import UNSETTLED, Exclusion, Ruling, rulings
from annotation.labelling import statistics
from annotation.labelling.records import label_record
from annotation.labelling.resolution import Rule, Vote
from annotation.models import Item, Label, Purpose, Scope, Task
from annotation.models.campaign import HAS_TEXT_ID, IS_TRANSLATED
from annotation.models.labelling import COUNTS
from factcheck.accounts import bulk
from factcheck.accounts.models import Project
from factcheck.evidence import sources
from factcheck.evidence.library import Library
from factcheck.formats import datasets
from factcheck.formats.datasets import Entry, EvidenceSet
from factcheck.formats.jsonl import number_for
from factcheck.formats.passages import in_order, passage_record
from factcheck.nlp.retrieval.sources import interleaved

CLAIMS_AT_ONCE = 900
SIMULATED_SETS = 2
CORPUS = "corpus"


class Stored(NamedTuple):
    """A claim's item and statement."""

    id: int
    hold: str
    state: str
    outcome: str
    wave: int
    reference: str
    text: str
    date: datetime.date | None
    source: str
    article: str
    mutated_from: str
    mutation: str
    translator: str

    @property
    def adjudicated(self) -> str:
        return self.outcome if self.state == Item.State.ADJUDICATED else ""


class Line(NamedTuple):
    article: str
    label: str  # or CORPUS, for a document that a SciFact claim cites
    row: dict[str, Any]


COLUMNS = [*Stored._fields[:5], *(f"statement__{name}" for name in Stored._fields[5:])]
LABEL_COLUMNS = ["item_id", "seconds", "created_at", *Vote._fields]


class Reading:
    """One pass. Run it inside a database snapshot; afterwards it knows what it left out and noticed."""

    def __init__(self, project: Project, options: Options) -> None:
        self.project, self.options = project, options
        self.items = statistics.real_items(project, Task.CLAIM)
        self.items = self.items.filter(wave__in=options.waves) if options.waves else self.items
        self.claims, self.excluded, self.noticed = 0, Counter[str](), Counter[str]()
        self._papers: set[int] = set()

    def lines(self, limit: float = float("inf")) -> Iterator[list[Line]]:
        for chunk in self.chunks(limit):
            if self.options.format == "labels":
                yield self._raw(chunk)
            else:
                yield [line for ruled in self.ruled(chunk) for line in self._lines(*ruled)]

    def chunks(self, limit: float = float("inf")) -> Iterator[list[Stored]]:
        for page in bulk.pages(self.items.values_list(*COLUMNS), CLAIMS_AT_ONCE):
            self.claims += len(page)
            yield list(map(Stored._make, page))
            if self.claims >= limit:
                return

    @cached_property
    def library(self) -> Library:
        return Library(sources.indexes(self.project))

    @cached_property
    def typed(self) -> type[int | str]:
        """Ids are numbers only if all can be: a column of both kinds does not load."""
        return str if self.project.statements.filter(HAS_TEXT_ID).exists() else int

    @cached_property
    def is_translated(self) -> bool:
        """If any claim is, every row says whether it is."""
        return self.project.statements.filter(IS_TRANSLATED).exists()

    def _marks(self, claim: Stored) -> dict[str, object]:
        return datasets.translation_marks(claim.translator) if self.is_translated else {}

    def _raw(self, chunk: Sequence[Stored]) -> list[Line]:
        claims = {claim.id: claim for claim in chunk}
        lines = []
        given = bulk.among(Label.objects.filter(purpose=Purpose.DATA, undone=False), "item", list(claims))
        for label in given.order_by("item", "id").values_list(*LABEL_COLUMNS, named=True):
            claim, record = claims[label.item_id], label_record(label, self.project)
            row = {
                "item": self.typed(claim.reference),
                "claim": claim.text,
                **{key: record[key] for key in ("annotator", "label", "condition", "seconds", "at", "withdrawn")},
                "evidence": [list(map(in_order, one)) for one in record["evidence"]],
                "own": label.task == Task.OWN,
                "adjudication": claim.adjudicated,
                "withheld": claim.hold in Item.OUT_OF_USE,
                **{key: getattr(claim, key) for key in ("wave", "date", "source", "mutated_from", "mutation")},
                **self._marks(claim),
            }
            lines.append(Line(claim.article or claim.text, label.value, row))
        return lines

    def ruled(self, chunk: Sequence[Stored]) -> Iterator[tuple[Stored, Ruling, str]]:
        """Each claim that is settled, with its ruling and the id that it goes by."""
        votes, rule = _votes(chunk), Rule(self.options.conflicts)
        conditions = self._conditions(chunk, votes, rule)
        for claim in chunk:
            outcome: list[Ruling] | Exclusion = Exclusion.WITHHELD
            if claim.hold not in Item.OUT_OF_USE:
                doubled = self.options.double_conditions
                outcome = rulings(votes[claim.id], claim.adjudicated, rule, conditions[claim.id], doubled=doubled)
            usable = [outcome] if isinstance(outcome, Exclusion) else [self._usable(claim, one) for one in outcome]
            if isinstance(usable[0], Exclusion):
                self.excluded[usable[0].value] += 1
                continue
            for ruling, reference in zip(usable, _references(claim), strict=False):
                if isinstance(ruling, Ruling):
                    yield claim, ruling, reference

    def _conditions(
        self, chunk: Sequence[Stored], votes: dict[int, list[Vote]], rule: Rule
    ) -> dict[int, dict[str, Ruling]]:
        """For each claim, those of its conditions that are settled."""
        stated = {
            condition_reference(claim.reference, text): (claim.id, text)
            for claim in chunk
            for vote in votes[claim.id]
            if (text := vote.details["condition"])
        }
        found = Item.objects.filter(statement__project=self.project, statement__reference__in=stated)
        conditions, settled = (
            _stored(found.exclude(hold__in=Item.OUT_OF_USE)),
            defaultdict[int, dict[str, Ruling]](dict),
        )
        their_votes = _votes(conditions)
        for condition in conditions:
            if isinstance(outcome := rulings(their_votes[condition.id], condition.adjudicated, rule, {}), list):
                claim_id, text = stated[condition.reference]
                settled[claim_id][text] = outcome[0]
        return settled

    def _usable(self, claim: Stored, ruling: Ruling) -> Ruling | Exclusion:
        label, sets = ruling
        if label == UNSETTLED and self.options.simulate_nei and not sets:
            sets = self._simulated(claim)
            self.noticed["Unsettled claims given simulated evidence"] += bool(sets)
        elif label == UNSETTLED and self.options.format == "fever" and not self.options.simulate_nei:
            sets = []
        if self.options.needs_text and not all(passage["text"] for passages in sets for passage in passages):
            quoted = [list(map(self.library.quoted, passages)) for passages in sets]
            if not (sets := [[p for found in one for p in found] for one in quoted if all(one)]) and label != UNSETTLED:
                return Exclusion.NO_TEXT
        if not sets and (self.options.format == "nli" or (label != UNSETTLED and "scifact" in self.options.format)):
            return Exclusion.NO_EVIDENCE
        self.noticed["Supported or refuted claims that have no evidence"] += label != UNSETTLED and not sets
        return Ruling(label, sets)

    def _simulated(self, claim: Stored) -> list[EvidenceSet]:
        """Passages of its knowledge scope or, if it never had one, the closest by their words."""
        near = Scope.objects.filter(pk=claim.id).values_list("passages", flat=True).first()
        if not near:
            hits = (index.search(claim.text, 2 * SIMULATED_SETS, claim.date) for index in self.library.indexes)
            near = list(map(passage_record, interleaved(hits)))
        chosen = Random(f"{self.options.seed} {claim.reference}").sample(near, min(len(near), SIMULATED_SETS))
        return [[passage] for passage in chosen]

    def _lines(self, claim: Stored, ruling: Ruling, reference: str) -> list[Line]:
        parent = self.typed(claim.mutated_from) if claim.mutated_from else None
        entry, papers = Entry(self.typed(reference), claim.text, *ruling, claim.source, parent), []
        match self.options.format:
            case "fever":
                rows = [datasets.fever_row(entry, claim.id)]
            case "fcheck":
                rows = [datasets.fcheck_row(entry, as_text=self.options.needs_text)]
            case "nli":
                rows = datasets.nli_rows(entry)
            case _:
                row, cited = datasets.scifact_rows(entry, self.library.document)
                rows, papers = [row], [paper for paper in cited if paper["doc_id"] not in self._papers]
                self._papers.update(paper["doc_id"] for paper in papers)
        lines = [Line(claim.article or claim.text, ruling.label, row | self._marks(claim)) for row in rows]
        return lines + [Line("", CORPUS, paper) for paper in papers]


def _references(claim: Stored) -> Iterator[str]:
    """Its own id, and one for its double."""
    yield claim.reference
    yield str(number_for(claim.reference))


def _stored(items: QuerySet[Item]) -> list[Stored]:
    return list(map(Stored._make, items.values_list(*COLUMNS)))


def _votes(claims: Sequence[Stored]) -> dict[int, list[Vote]]:
    votes, labels = defaultdict(list), bulk.among(Label.objects.filter(COUNTS), "item", [claim.id for claim in claims])
    for item_id, *fields in labels.order_by("item", "id").values_list("item", *Vote._fields):
        votes[item_id].append(Vote(*fields))
    return votes
