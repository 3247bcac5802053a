"""What the editor learns from: a false claim, its evidence, and the true claim that it should become."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from rapidfuzz.distance import Indel

from factcheck.nlp.cleaning import clean_text
from factcheck.nlp.edits import differences, substitute
from factcheck.nlp.gate import is_careful_edit
from factcheck.nlp.inputs import Passage
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.results import Label, Labelled
from factcheck.nlp.stages.select import FOCUS_CHARACTERS, focus, select
from factcheck.nlp.training.corruption import AUXILIARY, Corrupter
from factcheck.nlp.training.examples import Example, prepare
from factcheck.nlp.words import content_stems, tokens

MOST_WRITTEN = 8_000
CLOSE_WORDING = 0.6
SURE = 0.8
PLANTED_PER_FOUND = 2.5


class Pair(NamedTuple):
    false: str
    evidence: str
    true: str


def editor_pairs(cases: Sequence[Labelled], models: Toolkit, random: Random) -> list[Pair]:
    """The corrections that people wrote or, where the claims have none, pairs made from them."""
    if corrected := [row for row in cases if is_corrected(row)]:
        chosen = [(select(row.case, models), row.reference) for row in corrected[:MOST_WRITTEN]]
        return [
            Pair(one.claim, focus(one.passages, one.places).text, clean_text(true))
            for one, true in chosen
            if one.places and one.is_english
        ]
    examples = [example for example in prepare(cases, models) if len(example.evidence) <= FOCUS_CHARACTERS]
    return made_pairs(examples, models.verifier, random)


def is_corrected(row: Labelled) -> bool:
    return row.label is not Label.SUPPORTS and row.reference not in ("", row.case.claim)


def made_pairs(examples: Sequence[Example], verifier: Verifier, random: Random) -> list[Pair]:
    """Pairs found in the data and pairs made by planting errors, both held to the gate's standard."""
    found = list(found_pairs(examples))
    planted = list(planted_pairs(examples, random))
    random.shuffle(planted)
    pairs = found + planted[: max(1_000, int(PLANTED_PER_FOUND * len(found)))]

    # "Frozen is a film." is true and close, but it would teach the editor to dodge.
    judgements = verifier.judge([(pair.true, pair.false) for pair in pairs])
    pairs = [pair for pair, judgement in zip(pairs, judgements, strict=True) if judgement.refutes >= SURE]

    # An error made of the evidence's own words may be no error.
    doubtful = [pair for pair in pairs if _borrows_from_evidence(pair)]
    judgements = verifier.judge([(pair.evidence, pair.false) for pair in doubtful])
    true_after_all = {pair for pair, judgement in zip(doubtful, judgements, strict=True) if judgement.refutes < SURE}
    return [pair for pair in pairs if pair not in true_after_all]


def _borrows_from_evidence(pair: Pair) -> bool:
    return bool((content_stems(pair.false) - content_stems(pair.true)) & content_stems(pair.evidence))


def found_pairs(examples: Sequence[Example]) -> Iterator[Pair]:
    """Each false claim with the closest true claim that needs no other evidence."""
    citing: dict[Passage, list[Example]] = defaultdict(list)
    for example in examples:
        if example.label is Label.SUPPORTS:
            for passage in example.passages:
                citing[passage].append(example)
    for false in examples:
        if false.label is not Label.REFUTES:
            continue
        known = content_stems(f"{false.evidence} {false.claim}")
        wording = [token.key for token in tokens(false.claim)]
        close = [
            (Indel.normalized_similarity(wording, [token.key for token in tokens(true.claim)]), true.claim)
            for passage in false.passages
            for true in citing[passage]
            if len(content_stems(true.claim) - known) <= (set(true.passages) <= set(false.passages))
        ]
        for similarity, claim in sorted(close, reverse=True):
            if similarity >= CLOSE_WORDING and _changes_one_thing(false, claim):
                yield Pair(false.claim, false.evidence, claim)
                break


def _changes_one_thing(false: Example, true: str) -> bool:
    rewordings = [edit for edit in differences(false.claim, true) if content_stems(edit.text)]
    return len(rewordings) <= 1 and is_careful_edit(false.claim, true, false.evidence)


def planted_pairs(examples: Sequence[Example], random: Random) -> Iterator[Pair]:
    corrupter = Corrupter((example.claim for example in examples), random)
    for claim, label, passages, evidence in examples:
        if label is not Label.SUPPORTS:
            continue
        false: str | None = None
        draw = random.random()
        if draw < 0.55:
            false = corrupter.swapped(claim, evidence)
        elif draw < 0.60:
            false = corrupter.swapped(corrupter.swapped(claim, evidence) or claim, evidence)
        elif draw < 0.66:
            false = corrupter.negated(claim)
        elif draw < 0.73:
            wrong = corrupter.swapped(claim, evidence)
            false = wrong and corrupter.restricted(wrong)
        elif draw < 0.79:
            # A whole sentence of the evidence teaches it to retype long claims faithfully.
            claim = re.sub(r" \([^()]*\)", "", passages[0].text)
            false = corrupter.swapped(claim, evidence) if len(claim) < 220 else None
        elif draw < 0.93:
            if change := corrupter.changed_evidence(claim, evidence):
                yield Pair(claim, change.evidence, substitute(claim, change.slot.span, change.filler))
        else:
            yield from _negated_evidence(claim, evidence)
        if false and false != claim:
            yield Pair(false, evidence, claim)


def _negated_evidence(claim: str, evidence: str) -> Iterator[Pair]:
    """The one case where "not" is the right edit: the evidence says it."""
    if (verb := AUXILIARY.search(claim)) and len(rest := claim[verb.end() :].rstrip(".").split()[:2]) == 2:
        stated, denied = " ".join([verb[0], *rest]), " ".join([verb[0], "not", *rest])
        if stated in evidence:
            yield Pair(claim, evidence.replace(stated, denied, 1), claim.replace(stated, denied, 1))
