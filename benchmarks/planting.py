"""Turn a published story into a draft with errors, and a source that shows most of the truth."""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from factcheck.nlp.articles.splitting import split
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.results import Span
from factcheck.nlp.words import MONTHS

ERRORS_EACH = 4
DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
SMALL_NUMBERS = "two three four five six seven eight nine ten".split()  # noqa: SIM905
PLACES = """Australia Brazil Canada China Egypt England France Germany India Indonesia Iran Italy Japan Mexico Poland
    Russia Spain Turkey Ukraine Berlin California Florida London Moscow Paris Texas Toronto""".split()  # noqa: SIM905
OPPOSITES = {"before": "after", "more": "less", "first": "last", "won": "lost", "north": "south", "east": "west"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def any_of(words: list[str]) -> tuple[str, Callable[[str, Random], str]]:
    return "|".join(words), lambda word, random: random.choice([other for other in words if other != word])


KINDS: dict[str, list[tuple[str, Callable[[str, Random], str]]]] = {
    "number": [
        (r"(?<![\d.,:])\d{1,3}(?![.,:]?\d)", lambda number, random: str(int(number) + random.randint(2, 9))),
        any_of(SMALL_NUMBERS),
    ],
    "date": [
        (r"(19|20)\d\d", lambda year, random: str(int(year) - random.randint(1, 6))),
        any_of(DAYS),
        any_of([month for month in MONTHS if month != "May"]),
    ],
    "place": [any_of(PLACES)],
    "opposite": [("|".join(OPPOSITES), lambda word, random: OPPOSITES[word])],
    "negation": [("(is|was|were|are)(?! not| never)", lambda verb, random: f"{verb} not")],
}


class Planted(NamedTuple):
    kind: str
    span: Span  # of its sentence, in the draft
    truth: str


class Trial(NamedTuple):
    draft: str
    source: str
    errors: list[Planted]


def possible_errors(sentence: str, random: Random) -> Iterator[tuple[str, Edit]]:
    for kind, rules in KINDS.items():
        for pattern, change in rules:
            if match := re.search(rf"\b(?:{pattern})\b", sentence):
                yield kind, Edit(Span(*match.span()), change(match[0], random))


def make_trial(text: str, random: Random) -> Trial:
    paragraphs = [paragraph.strip() for paragraph in text.split("\n") if paragraph.strip()][1:]  # less the dateline
    withheld = set(random.sample(paragraphs, len(paragraphs) // 3))
    truth, source = "\n\n".join(paragraphs), "\n\n".join(p for p in paragraphs if p not in withheld)
    spans = [span for span, _ in split(truth) if span.of(truth) in source]
    options = [(span, *error) for span in spans for error in possible_errors(span.of(truth), random)]
    chosen: dict[Span, tuple[str, Edit]] = {}
    while options and len(chosen) < ERRORS_EACH:
        kind = random.choice(sorted({kind for _, kind, _ in options}))
        span, _, edit = random.choice([option for option in options if option[1] == kind])
        chosen[span], options = (kind, edit), [option for option in options if option[0] != span]
    draft, position, errors = "", 0, []
    for span, (kind, edit) in sorted(chosen.items()):
        draft += truth[position : span.start]
        wrong = apply_edits(span.of(truth), [edit])
        errors.append(Planted(kind, Span(len(draft), len(draft) + len(wrong)), span.of(truth)))
        draft, position = draft + wrong, span.end
    return Trial(draft + truth[position:], source, errors)
