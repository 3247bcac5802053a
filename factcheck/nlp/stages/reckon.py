"""Settle a claim's figure by arithmetic. The verifiers are poor at converting units.

The claim is reworded with one of the evidence's own figures. If the evidence then supports it, the two figures are
about the same thing, and comparing them decides.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from factcheck.nlp.edits import substitute
from factcheck.nlp.models.verifier import Verifier
from factcheck.nlp.quantities import quantities
from factcheck.nlp.results import Judgement
from factcheck.nlp.stages.select import Selection
from factcheck.nlp.words import is_negated

MOST_TRIED = 3  # rewordings of one claim
ALIGNED = 0.9  # the least support for a rewording that shows it to be about the same thing


def reckon(selections: Sequence[Selection], verifier: Verifier) -> list[Judgement | None]:
    """None where arithmetic has nothing to say, or says both things."""
    tried = [dict(islice(_rewordings(one), MOST_TRIED)) for one in selections]
    pairs = [(one.context.text, text) for one, its in zip(selections, tried, strict=True) for text in its]
    judged, outcomes = iter(verifier.judge(pairs)), list[Judgement | None]()
    for its in tried:
        aligned = {holds: one for holds, one in zip(its.values(), judged, strict=False) if one.supports >= ALIGNED}
        if len(aligned) != 1:
            outcomes.append(None)
        else:
            ((holds, one),) = aligned.items()
            outcomes.append(one if holds else Judgement(one.refutes, one.supports, one.unsettled))
    return outcomes


def _rewordings(selection: Selection) -> Iterator[tuple[str, bool]]:
    """Each with whether the claim holds if it does. Under a denial, "more than" and its like turn round."""
    claim = selection.claim
    if not selection.is_english or is_negated(claim) or not (claimed := quantities(claim)):
        return
    texts = [place.span.of(selection.passages[place.passage].text) for place in selection.places]
    stated = [(quantity.span.of(text), quantity) for text in texts for quantity in quantities(text)]
    for old in claimed:
        if any(old[1:] == new[1:] for _, new in stated):  # the evidence has this very figure: nothing to work out
            continue
        for words, new in sorted(stated, key=lambda entry: not old.allows(entry[1])):
            # That one plain figure is not another the verifiers can see, and they know better when it matters.
            if old.allows(new) or (old.is_hedged and old.excludes(new)):
                yield substitute(claim, old.span, words), old.allows(new)
