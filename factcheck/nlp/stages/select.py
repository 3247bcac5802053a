"""Clean a claim's evidence, and choose the sentences that the verifier will read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from factcheck.nlp.cleaning import clean_passage, clean_text
from factcheck.nlp.config import ENGLISH
from factcheck.nlp.context import Context, sentences
from factcheck.nlp.inputs import Case, Passage
from factcheck.nlp.language import is_foreign
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Place
from factcheck.nlp.words import content_stems

EVIDENCE_TOKENS = 384  # what the verifier reads at once
FOCUS_CHARACTERS = 700  # what the editor was trained to read


@dataclass(frozen=True)
class Selection:
    claim: str  # cleaned, as the passages are
    passages: tuple[Passage, ...]
    sentences_given: int
    retrieved: bool
    places: Sequence[Place]  # the sentences to read, closest first
    is_english: bool  # every model but the verifier reads nothing else
    is_foreign: bool  # to the verifier too, so nothing is read

    @cached_property
    def context(self) -> Context:
        return Context.of(self.passages, self.places)

    def alone(self, place: Place) -> str:
        return Context.of(self.passages, [place]).text


def select(case: Case, models: Toolkit) -> Selection:
    claim, passages = clean_text(case.claim), tuple(map(clean_passage, case.evidence))
    expected, known, places = models.tuning.language, models.languages, sentences(passages)
    unread = Selection(claim, passages, len(places), case.retrieved, [], is_english=False, is_foreign=True)
    if is_foreign(claim, known, expected):
        return unread
    is_english = known == (ENGLISH,) or (ENGLISH in known and not is_foreign(claim, [ENGLISH], expected))
    closest = _closest(claim, passages, places, is_english, models)
    chosen = replace(unread, places=closest, is_english=is_english, is_foreign=False)
    return unread if is_foreign(chosen.context.text, known) else chosen


def focus(passages: Sequence[Passage], closest: Sequence[Place]) -> Context:
    """As many of the sentences as the editor and the reader do well with."""
    sizes = {place: place.span.end - place.span.start for place in closest}
    return Context.of(passages, _fitting(sizes, FOCUS_CHARACTERS))


def _closest(
    claim: str, passages: Sequence[Passage], places: Sequence[Place], is_english: bool, models: Toolkit
) -> list[Place]:
    """By words shared with the claim. Where the sentences do not all fit, the reranker chooses."""
    wanted = content_stems(claim)
    texts = {place: Context.of(passages, [place]).text for place in places}
    ranked = sorted(places, key=lambda place: -len(wanted & content_stems(texts[place])))
    if models.verifier.count_tokens([Context.of(passages, places).text])[0] <= EVIDENCE_TOKENS:
        return ranked
    distinct = {text: place for place, text in reversed(texts.items())}
    ranked = [place for place in ranked if distinct[texts[place]] == place]
    if is_english:
        relevance = dict(zip(ranked, models.reranker.relevance(claim, [texts[p] for p in ranked]), strict=True))
        ranked.sort(key=lambda place: -relevance[place])
    sizes = models.verifier.count_tokens([texts[place] for place in ranked])
    return _fitting(dict(zip(ranked, sizes, strict=True)), EVIDENCE_TOKENS)


def _fitting(sizes: dict[Place, int], room: int) -> list[Place]:
    """The first sentence, and those after it for as long as there is room."""
    chosen: list[Place] = []
    for place, size in sizes.items():
        room -= size
        if chosen and room < 0:
            break
        chosen.append(place)
    return chosen
