"""Plant errors in news articles, put them through the desk, and count the errors caught and the false alarms.

    python benchmarks/articles.py wikinews_2019.csv [--part develop] [--count 20] [--show]

Each article's source document is its own text as published, less a third of its paragraphs, so that some true
sentences have no evidence. Errors are planted only where the source can show them.
"""

import argparse
import csv
import os
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from factcheck.nlp.articles.splitting import split
from factcheck.nlp.edits import Edit, apply_edits
from factcheck.nlp.results import Label, Span
from factcheck.nlp.words import MONTHS

ERRORS_EACH = 4
WORDS = range(200, 451)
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


def run(trials: list[Trial], show: bool) -> Counter[str]:
    from factcheck.accounts import database, projects
    from factcheck.accounts.access import take_seat
    from factcheck.accounts.models import Project, User
    from factcheck.articles import intake, marks
    from factcheck.jobs import polling
    from factcheck.jobs.kinds import LANES
    from factcheck.nlp.articles.mapping import shifted

    database.prepare()
    projects.create_first_admin()
    seat, counts = take_seat(User.objects.get(), Project.objects.get().slug, None), Counter[str]()
    for trial in trials:
        article, _ = intake.submit(intake.Submission(text=trial.draft, source_texts=[trial.source]), seat)
        polling.work(list(LANES[0]), "benchmark", until_idle=True)
        counts.update(f"planted, {error.kind}" for error in trial.errors)
        unseen = list(trial.errors)
        for mark in marks.of_article(article):
            assert mark.claim, mark.job.error
            error = next((error for error in trial.errors if error.span.overlaps(mark.span)), None)
            unseen = [other for other in unseen if other != error]
            mended = apply_edits(mark.passage, shifted(marks.edits(mark), -mark.start))
            is_flagged = mark.claim.verdict == Label.REFUTES
            if error:
                counts[f"caught, {error.kind}"] += is_flagged
                repair = "restored exactly" if mended == error.truth else "another correction"
                outcome = "error: " + (
                    (repair if mark.claim.correction else "no correction") if is_flagged else "missed"
                )
            else:
                verdict = "false alarm" + " with a correction" * bool(mark.claim.correction)
                known = "in the source" if mark.passage in trial.source else "not in the source"
                outcome = f"true, {known}: {verdict if is_flagged else mark.claim.verdict}"
            counts[outcome] += 1
            if show and "exactly" not in outcome and (error or is_flagged):
                print(f"{outcome}\n  claim: {mark.claim.text}\n  truth: {error.truth if error else 'the same'}")
                print(f"  fixed: {mended if mended != mark.passage else None}")
                print(*(f"  cited: {passage['text']}" for passage in mark.claim.evidence), sep="\n", flush=True)
        counts["error: its sentence was not checked"] += len(unseen)
        if show:
            print(*(f"not checked: {error.span.of(trial.draft)}\n" for error in unseen), sep="", end="")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV file of articles, with a `text` column")
    parser.add_argument("--part", choices=["develop", "report"], default="report", help="even rows, or odd ones")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each miss, false alarm and inexact correction")
    options = parser.parse_args()
    with options.file.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[options.part == "report" :: 2]
    random = Random(options.seed)
    texts = [row["text"] for row in rows if len(row["text"].split()) in WORDS]
    random.shuffle(texts)
    trials = [make_trial(text, random) for text in texts[: options.count]]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FACTCHECK_HOME=home, DJANGO_SETTINGS_MODULE="factcheck.settings", DATABASE_URL="")
        os.environ.pop("CELERY_BROKER_URL", None)
        import django

        django.setup()
        counts = run(trials, options.show)
    for name, count in sorted(counts.items()):
        print(f"{count:5}  {name}")
    print(f"{len(trials)} articles in {time.process_time():.0f} processor seconds")


if __name__ == "__main__":
    main()
