"""Which claims survive in the other language, and as what."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from factcheck.accounts.errors import Refusal
from factcheck.formats.datasets import Entry, Row, fever_row, translation_marks
from factcheck.formats.jsonl import as_id
from factcheck.formats.labelled import GoldClaim
from factcheck.formats.language_links import page_name, title_of
from factcheck.formats.limits import MAX_CLAIM_CHARS
from factcheck.formats.problems import quote
from factcheck.nlp.cleaning import clean_text, normalised
from factcheck.nlp.results import Label


class Loss(StrEnum):
    UNLABELLED = "it has no label"
    UNCITED = "it cites no page"
    UNLINKED = "each evidence set cites a page with no counterpart"
    UNTRANSLATED = "the model gave no usable translation"


class Doubt(StrEnum):
    """Signs that a translation may not deserve the original's label."""

    NUMBERS = "its digits differ from the original's"
    UNCHANGED = "it is the same as the original"


class Carried(NamedTuple):
    original: GoldClaim
    sets: tuple[tuple[str, ...], ...]  # of pages in the other language
    claim: str = ""

    @property
    def label(self) -> str:
        return str(self.original.label or "")

    @property
    def pages(self) -> list[str]:
        return [page for pages in self.sets for page in pages]

    @property
    def source_text(self) -> str:
        return normalised(clean_text(self.original.claim))

    @property
    def evidence_loss(self) -> Loss | None:
        if not self.label:
            return Loss.UNLABELLED
        if self.sets or self.label == Label.NOT_ENOUGH_INFO:
            return None
        return Loss.UNLINKED if self.original.sets else Loss.UNCITED

    @property
    def loss(self) -> Loss | None:
        return self.evidence_loss or (None if 0 < len(self.claim) <= MAX_CLAIM_CHARS else Loss.UNTRANSLATED)

    @property
    def doubt(self) -> Doubt | None:
        # Digit by digit, since languages group thousands and order dates differently.
        old, new = (Counter(map(int, re.findall(r"\d", text))) for text in (self.source_text, self.claim))
        return Doubt.NUMBERS if old != new else Doubt.UNCHANGED if self.claim == self.source_text else None

    def row(self, number: int, language: str, translator: str) -> Row:
        """It cites whole pages: a sentence's number means nothing on another language's page."""
        row = fever_row(Entry(as_id(self.original.id), self.claim, self.label, ()), number)
        sets = [[[number, place, page, None] for page in pages] for place, pages in enumerate(self.sets, start=1)]
        return row | {
            "evidence": sets or row["evidence"],
            "language": language,
            **translation_marks(translator),
            "original_claim": self.source_text,
            "doubt": self.doubt,
        }


def merged(claims: Iterable[GoldClaim]) -> list[GoldClaim]:
    """A row that comes twice counts once."""
    by_id: dict[str, GoldClaim] = {}
    for claim in claims:
        if by_id.setdefault(claim.id, claim) != claim:
            raise Refusal(f"Two different rows have the id {quote(claim.id)}. Give each claim an id of its own.")
    return list(by_id.values())


def cited_titles(claims: Iterable[GoldClaim]) -> list[str]:
    return sorted({title_of(page) for claim in claims for pointers in claim.sets for page, _ in pointers})


def carry(claim: GoldClaim, links: Mapping[str, str]) -> Carried:
    """An evidence set survives only if each of its pages does."""
    sets = ([links.get(title_of(page), "") for page, _ in pointers] for pointers in claim.sets)
    whole = (tuple(dict.fromkeys(map(page_name, titles))) for titles in sets if all(titles))
    return Carried(claim, tuple(dict.fromkeys(whole)))
