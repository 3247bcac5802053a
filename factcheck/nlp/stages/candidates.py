"""Wordings that might correct a claim."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from factcheck.nlp import answers
from factcheck.nlp.edits import adopt, substitute
from factcheck.nlp.gate import is_careful_edit
from factcheck.nlp.models.editor import Editor
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.opposites import reversals
from factcheck.nlp.results import AnswerPair
from factcheck.nlp.stages.verify import Finding

MOST_BY_RULE = 8  # of each kind, for one claim


class Draft(NamedTuple):
    """A claim to be mended: as it was written, or with one of its errors put right already."""

    finding: Finding
    text: str
    pairs: Sequence[AnswerPair] = ()
    log_probability: float = 0.0


class Candidate(NamedTuple):
    case: int  # the claim's place in the batch
    text: str
    source: str
    log_probability: float  # as the editor sees it


def from_editor(drafts: Mapping[int, Draft], beams: int, editor: Editor) -> list[Candidate]:
    rewritten = editor.rewrite([(draft.text, draft.finding.focus.text) for draft in drafts.values()], beams)
    found: dict[tuple[int, str], Candidate] = {}
    for (case, draft), rewrites in zip(drafts.items(), rewritten, strict=True):
        for rewrite, score in sorted(rewrites.items(), key=lambda entry: -entry[1]):
            if _is_careful(draft, text := adopt(draft.text, rewrite, draft.finding.focus.text)):
                found.setdefault((case, text), Candidate(case, text, "editor", draft.log_probability + score))
    return list(found.values())


def from_rules(drafts: Mapping[int, Draft], known: Iterable[Candidate], models: Toolkit) -> list[Candidate]:
    """Wordings that take no model to write. The editor only says how likely they are."""
    wordings = [
        (case, text, source)
        for case, draft in drafts.items()
        for source, texts in [("answer", _answered(draft)), ("opposite", reversals(draft.text))]
        for text in islice((text for text in texts if _is_careful(draft, text)), MOST_BY_RULE)
    ]
    return _scored(wordings, drafts, known, models)


def from_endpoint(drafts: Mapping[int, Draft], known: Iterable[Candidate], models: Toolkit) -> list[Candidate]:
    if models.endpoint is None:
        return []
    replies = models.endpoint.rewrite([(draft.text, draft.finding.context.text) for draft in drafts.values()])
    wordings = [
        (case, text, "endpoint")
        for (case, draft), reply in zip(drafts.items(), replies, strict=True)
        if reply and _is_careful(draft, text := adopt(draft.text, reply, draft.finding.context.text))
    ]
    return _scored(wordings, drafts, known, models)


def _is_careful(draft: Draft, text: str) -> bool:
    return is_careful_edit(draft.finding.claim, text, draft.finding.context.text)


def _scored(
    wordings: Sequence[tuple[int, str, str]], drafts: Mapping[int, Draft], known: Iterable[Candidate], models: Toolkit
) -> list[Candidate]:
    seen = {candidate[:2] for candidate in known}
    sources = {(case, text): source for case, text, source in reversed(wordings) if (case, text) not in seen}
    scores = models.editor.log_probability(
        [(drafts[n].text, drafts[n].finding.focus.text, text) for n, text in sources]
    )
    return [
        Candidate(case, text, source, drafts[case].log_probability + score)
        for ((case, text), source), score in zip(sources.items(), scores, strict=True)
    ]


def _answered(draft: Draft) -> Iterator[str]:
    """The evidence's answer in place of the claim's."""
    for pair in draft.pairs:
        if pair.evidence_answer.text and pair.similarity < answers.SAME:
            yield substitute(draft.text, pair.claim_answer.span, pair.evidence_answer.text)
