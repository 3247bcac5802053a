"""Say in one line why the verdict is what it is, and put the result together."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from factcheck.nlp import answers
from factcheck.nlp.edits import differences
from factcheck.nlp.results import UNSURE_BELOW, AnswerPair, Label, Place, Proposal, Result
from factcheck.nlp.stages.verify import Finding
from factcheck.nlp.words import content_stems

SURE_ANSWER = 0.5
LONGEST_QUOTE = 200


def conclude(
    finding: Finding, pairs: Sequence[AnswerPair], proposals: Sequence[Proposal], dropped: Sequence[AnswerPair] = ()
) -> Result:
    """The passages go best first, and the pair that explains the verdict leads the others."""
    telling = _telling_pair(finding, pairs, proposals)
    order = list(dict.fromkeys([*(place.passage for place in finding.closest), *range(len(finding.passages))]))

    def moved(place: Place) -> Place:
        return Place(order.index(place.passage), place.span)

    return Result(
        claim=finding.claim,
        judgement=finding.judgement,
        explanation=_explanation(finding, telling),
        evidence=tuple(finding.passages[index] for index in order),
        deciding=tuple(map(moved, finding.deciding)),
        dissenting=frozenset(moved(place).passage for place in finding.dissenting),
        pairs=tuple(
            replace(pair, place=pair.place and moved(pair.place), explains=pair is telling)
            for pair in sorted(pairs, key=lambda pair: pair is not telling)
        ),
        proposals=tuple(proposals),
        sentences_read=len(finding.closest),
        sentences_given=finding.sentences_given,
        dropped=tuple(replace(pair, place=pair.place and moved(pair.place)) for pair in dropped),
        read=finding.focus.text,
    )


def _telling_pair(finding: Finding, pairs: Sequence[AnswerPair], proposals: Sequence[Proposal]) -> AnswerPair | None:
    """A pair may explain the verdict only if it points the same way, and at the words that the correction changes."""

    def tells(pair: AnswerPair) -> bool:
        if finding.judgement.confidence < UNSURE_BELOW:
            return False
        agrees = pair.similarity >= answers.SAME
        if finding.judgement.label is Label.NOT_ENOUGH_INFO:
            return not pair.evidence_answer.text
        if finding.judgement.label is Label.SUPPORTS:
            return agrees
        if agrees or not proposals:
            return not agrees and pair.evidence_answer.confidence >= SURE_ANSWER
        return any(
            edit.span.overlaps(pair.claim_answer.span)
            and content_stems(edit.text) & content_stems(pair.evidence_answer.text)
            for edit in differences(finding.claim, proposals[0].text)
        )

    return max(filter(tells, pairs), key=lambda pair: pair.evidence_answer.confidence, default=None)


def _explanation(finding: Finding, pair: AnswerPair | None) -> str:
    label = finding.judgement.label
    if finding.is_foreign:
        line = "This was not checked: the claim or its evidence is in a language that the desk's models do not read."
    elif not finding.closest:
        line = (
            "Nothing in the sources bears on this claim." if finding.retrieved else "No evidence came with this claim."
        )
    elif finding.judgement.confidence < UNSURE_BELOW:
        line = f"The check is unsure. The closest that the evidence comes: {_quoted(finding)}"
    elif label is Label.NOT_ENOUGH_INFO:
        line = f"The evidence does not answer “{pair.question}”" if pair else "The evidence does not settle this claim."
    elif pair and label is Label.SUPPORTS:
        line = f"{pair.question} The source also says “{pair.evidence_answer.text}”."
    elif pair:
        line = (
            f"{pair.question} The claim says “{pair.claim_answer.text}”; the source says “{pair.evidence_answer.text}”."
        )
    else:
        line = f"The source {'agrees' if label is Label.SUPPORTS else 'says otherwise'}: {_quoted(finding)}"
    return " ".join(line.split()) + " Another sentence in the evidence points the other way." * finding.disputed


def _quoted(finding: Finding) -> str:
    passage, span = finding.closest[0]
    return f"“{shorten(span.of(finding.passages[passage].text), LONGEST_QUOTE, placeholder='…')}”"
