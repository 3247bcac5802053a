"""Give the verdict, and find the sentences that decided it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise

from factcheck.nlp.articles.standalone import opening_pronoun
from factcheck.nlp.context import Context
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Judgement, Label, Place
from factcheck.nlp.stages.select import Selection, focus, select
from factcheck.nlp.stages.weigh import ALONE, DOUBTED, weigh

SENTENCES_TRIED_ALONE = 5
POINTED, DISSENT = 0.7, 0.8


@dataclass(frozen=True)
class Finding:
    """A claim with its verdict: what the later stages work from."""

    claim: str  # as written
    passages: tuple[Passage, ...]  # cleaned
    sentences_given: int
    context: Context  # all that the verifier read
    judgement: Judgement
    deciding: tuple[Place, ...]
    closest: tuple[Place, ...]  # every sentence read: the deciding ones, then by words shared with the claim
    dissenting: tuple[Place, ...]  # the sentences that, taken alone, say the opposite of the verdict
    is_pointed: bool  # most of the sentences tried give the verdict alone
    retrieved: bool
    is_english: bool  # or else it gets a verdict at most
    is_foreign: bool  # the claim or its evidence, so nothing was read

    @property
    def disputed(self) -> bool:
        return bool(self.dissenting)

    @cached_property
    def focus(self) -> Context:
        return focus(self.passages, self.closest)

    @cached_property
    def proof(self) -> str:
        """The deciding sentences. One that opens with a pronoun brings the one before it."""
        antecedents = [
            before
            for before, place in pairwise(sorted(self.closest))
            if place in self.deciding
            and before.passage == place.passage
            and opening_pronoun(place.span.of(self.passages[place.passage].text))
        ]
        return Context.of(self.passages, {*self.deciding, *antecedents}).text


def verdicts(cases: Sequence[Case], models: Toolkit) -> list[tuple[Selection, Judgement]]:
    """Without the search for the sentences that decide them."""
    selections = [select(case, models) for case in cases]
    return list(zip(selections, weigh(selections, models), strict=True))


def verify(cases: Sequence[Case], models: Toolkit) -> list[Finding]:
    weighed = verdicts(cases, models)
    trials = [
        [(read.alone(place), read.claim) for place in read.places[:SENTENCES_TRIED_ALONE]]
        if len(read.places) > 1 and judgement.label is not Label.NOT_ENOUGH_INFO
        else []
        for read, judgement in weighed
    ]
    outcomes = iter(models.verifier.judge([pair for pairs in trials for pair in pairs]))
    findings = []
    for case, (read, judgement), tried in zip(cases, weighed, trials, strict=True):
        alone = dict(zip(read.places, islice(outcomes, len(tried)), strict=False))
        if case.retrieved:  # a sentence in the claim's favour keeps its full weight, since it stops a correction
            alone = {place: one if one.label is Label.SUPPORTS else DOUBTED(ALONE(one)) for place, one in alone.items()}
        deciding = _deciding(judgement.label, read.places, alone, case.retrieved)
        findings.append(
            Finding(
                claim=case.claim,
                passages=read.passages,
                sentences_given=read.sentences_given,
                context=read.context,
                judgement=judgement,
                deciding=deciding,
                closest=tuple(dict.fromkeys([*deciding, *read.places])),
                dissenting=tuple(place for place, one in alone.items() if _dissents(one, judgement, case.retrieved)),
                is_pointed=sum(one.label is judgement.label for one in alone.values()) >= POINTED * len(alone),
                retrieved=case.retrieved,
                is_english=read.is_english,
                is_foreign=read.is_foreign,
            )
        )
    return findings


def _dissents(alone: Judgement, verdict: Judgement, retrieved: bool) -> bool:
    """Out of its context, a sentence of a long text often seems to say more than it does."""
    return alone.label not in (verdict.label, Label.NOT_ENOUGH_INFO) and (retrieved or alone.confidence >= DISSENT)


def _deciding(
    label: Label, places: Sequence[Place], alone: dict[Place, Judgement], retrieved: bool
) -> tuple[Place, ...]:
    """The sentences that give the verdict alone; failing that, it took the closest ones together."""
    if label is Label.NOT_ENOUGH_INFO:
        return ()
    enough = [place for place in alone if alone[place].label is label]
    if retrieved:  # the closest only: a stray sentence about something else can seem to refute a claim too
        enough = enough[:1]
    return tuple(sorted(enough, key=lambda place: -alone[place].confidence) or places[:SENTENCES_TRIED_ALONE])
