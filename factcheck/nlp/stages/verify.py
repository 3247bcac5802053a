"""Clean and select the evidence, give the verdict, and find the sentences that decided it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from factcheck.nlp.cleaning import clean_passage, clean_text
from factcheck.nlp.context import Context, sentences
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.language import is_foreign
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Judgement, Label, Place
from factcheck.nlp.words import content_stems

EVIDENCE_TOKENS = 384  # what the verifier reads at once
FOCUS_CHARACTERS = 700  # what the editor was trained to read
SENTENCES_TRIED_ALONE = 5
# Evidence that a person gives is meant to settle the claim. A search returns the closest text, whether it does or not.
RETRIEVED_UNSETTLED_ODDS = 8
NO_EVIDENCE = Judgement(supports=0.0, refutes=0.0, unsettled=1.0)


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
    retrieved: bool
    is_foreign: bool  # the claim or its evidence, so nothing was read

    @property
    def disputed(self) -> bool:
        return bool(self.dissenting)

    @cached_property
    def focus(self) -> Context:
        """The closest sentences, as many as the editor and the reader do well with."""
        return Context.of(
            self.passages,
            _fitting({place: place.span.end - place.span.start for place in self.closest}, FOCUS_CHARACTERS),
        )


class Weighed(NamedTuple):
    claim: str  # cleaned, as the passages are
    passages: tuple[Passage, ...]
    places: list[Place]  # the sentences read, closest first
    context: Context
    judgement: Judgement
    is_foreign: bool


def weigh(cases: Sequence[Case], models: Toolkit) -> list[Weighed]:
    """The verdicts, without the search for the sentences that decide them."""
    claims = [clean_text(case.claim) for case in cases]
    evidence = [tuple(map(clean_passage, case.evidence)) for case in cases]
    read = [_select(claim, its, sentences(its), models) for claim, its in zip(claims, evidence, strict=True)]
    foreign = [
        any(is_foreign(text, models.languages) for text in (claim, Context.of(passages, places).text))
        for claim, passages, places in zip(claims, evidence, read, strict=True)
    ]
    read = [[] if unknown else places for places, unknown in zip(read, foreign, strict=True)]
    contexts = [Context.of(passages, places) for passages, places in zip(evidence, read, strict=True)]
    whole = iter(models.verifier.judge([(c.text, claim) for c, claim in zip(contexts, claims, strict=True) if c.text]))
    judgements = [
        NO_EVIDENCE if not context.text else _doubted(next(whole)) if case.retrieved else next(whole)
        for case, context in zip(cases, contexts, strict=True)
    ]
    return list(map(Weighed, claims, evidence, read, contexts, judgements, foreign))


def verify(cases: Sequence[Case], models: Toolkit) -> list[Finding]:
    weighed = weigh(cases, models)
    trials = [
        [(Context.of(passages, [place]).text, claim) for place in places[:SENTENCES_TRIED_ALONE]]
        if len(places) > 1 and judgement.label is not Label.NOT_ENOUGH_INFO
        else []
        for claim, passages, places, _, judgement, _ in weighed
    ]
    outcomes = iter(models.verifier.judge([pair for pairs in trials for pair in pairs]))
    findings = []
    for case, (_, passages, places, context, judgement, foreign), tried in zip(cases, weighed, trials, strict=True):
        alone = dict(zip(places, islice(outcomes, len(tried)), strict=False))
        if case.retrieved:  # a sentence in the claim's favour keeps its full weight, since it stops a correction
            alone = {place: one if one.label is Label.SUPPORTS else _doubted(one) for place, one in alone.items()}
        deciding = _deciding(judgement.label, places, alone, case.retrieved)
        findings.append(
            Finding(
                claim=case.claim,
                passages=passages,
                sentences_given=len(sentences(passages)),
                context=context,
                judgement=judgement,
                deciding=deciding,
                closest=tuple(dict.fromkeys([*deciding, *places])),
                dissenting=tuple(p for p in alone if alone[p].label not in (judgement.label, Label.NOT_ENOUGH_INFO)),
                retrieved=case.retrieved,
                is_foreign=foreign,
            )
        )
    return findings


def _doubted(judgement: Judgement) -> Judgement:
    weights = judgement.supports, judgement.refutes, judgement.unsettled * RETRIEVED_UNSETTLED_ODDS
    return Judgement(*(weight / sum(weights) for weight in weights))


def _select(claim: str, passages: Sequence[Passage], places: Sequence[Place], models: Toolkit) -> list[Place]:
    """The sentences to read, closest first. Where they do not all fit, the reranker chooses."""
    texts = {place: Context.of(passages, [place]).text for place in places}
    if models.verifier.count_tokens([Context.of(passages, places).text])[0] <= EVIDENCE_TOKENS:
        wanted = content_stems(claim)
        return sorted(places, key=lambda place: -len(wanted & content_stems(texts[place])))
    distinct = {text: place for place, text in reversed(texts.items())}
    relevance = dict(zip(distinct, models.reranker.relevance(claim, list(distinct)), strict=True))
    ranked = sorted(distinct, key=lambda text: -relevance[text])
    sizes = models.verifier.count_tokens(ranked)
    return _fitting({distinct[text]: size for text, size in zip(ranked, sizes, strict=True)}, EVIDENCE_TOKENS)


def _fitting(sizes: dict[Place, int], room: int) -> list[Place]:
    """The first sentence, and those after it for as long as there is room."""
    chosen: list[Place] = []
    for place, size in sizes.items():
        room -= size
        if chosen and room < 0:
            break
        chosen.append(place)
    return chosen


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
