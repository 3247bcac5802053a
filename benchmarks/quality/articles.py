"""Plant errors in news articles, check them as the article page does, and count errors caught and false alarms.

python -m benchmarks.quality.articles wikinews_2019.csv [--part develop] [--count 20] [--skip N] [--repairs] [--show]

Each article's source document is its own text as published, less a third of its paragraphs, so that some true
sentences have no evidence. Errors are planted only where the source can show them.
"""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.planting import Trial, make_trial
from factcheck.formats.documents import Document
from factcheck.nlp.articles.citing import SourceSentences
from factcheck.nlp.articles.mapping import carry_back
from factcheck.nlp.articles.reading import read
from factcheck.nlp.edits import apply_edits
from factcheck.nlp.inputs import Case
from factcheck.nlp.pipeline import Pipeline
from factcheck.nlp.results import Label

WORDS = range(200, 451)


def run(trial: Trial, pipeline: Pipeline, repairs: bool, show: bool) -> Iterator[str]:
    """What became of each planted error, and of each true sentence that was checked."""
    document = Document("source", paragraphs=tuple(trial.source.split("\n\n")))
    source = SourceSentences(document.passages("sentence", "en"))
    cases = {
        rated.sentence.span: Case(wording, source.cite(wording, pipeline.models), retrieved=True)
        for rated, (wording, _) in read(trial.draft, pipeline.models)
        if rated.is_check_worthy
    }
    for planted in trial.errors:
        yield f"planted, {planted.kind}"
        if not any(map(planted.span.overlaps, cases)):
            yield "error: its sentence was not checked"
    for (span, case), judgement in zip(cases.items(), pipeline.verify(list(cases.values())), strict=True):
        sentence, is_flagged = span.of(trial.draft), judgement.label is Label.REFUTES
        error = next((error for error in trial.errors if error.span.overlaps(span)), None)
        correction = pipeline.check([case])[0].correction if is_flagged and (repairs or not error) else None
        mended = correction and apply_edits(sentence, carry_back(sentence, case.claim, correction))
        if not error:
            verdict = "false alarm" + " with a correction" * bool(mended) if is_flagged else judgement.label
            outcome = f"true, {'in' if sentence in trial.source else 'not in'} the source: {verdict}"
        elif is_flagged:
            yield f"caught, {error.kind}"
            repair = "restored exactly" if mended == error.truth else "another correction"
            outcome = "error: caught" + f", {repair if mended else 'no correction'}" * repairs
        else:
            outcome = f"error: missed, as {judgement.label}"
        yield outcome
        if show and (error or is_flagged) and not outcome.endswith(("caught", "exactly")):
            print(f"{outcome}\n  claim: {case.claim}\n  truth: {error.truth if error else 'the same'}")
            print(f"  fixed: {mended}", *(f"  cited: {p.text}" for p in case.evidence), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a CSV file of articles, with a `text` column")
    parser.add_argument("--part", choices=["develop", "report"], default="report", help="even rows, or odd ones")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--skip", type=int, default=0, help="leave out this many articles first")
    parser.add_argument("--repairs", action="store_true", help="also correct the errors caught, which is slow")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each miss, false alarm and inexact correction")
    options = parser.parse_args()
    with options.file.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[options.part == "report" :: 2]
    random = Random(options.seed)
    texts = [row["text"] for row in rows if len(row["text"].split()) in WORDS]
    random.shuffle(texts)
    trials = [make_trial(text, random) for text in texts[options.skip :][: options.count]]
    pipeline = Pipeline()
    counts = Counter(outcome for trial in trials for outcome in run(trial, pipeline, options.repairs, options.show))
    for name, count in sorted(counts.items()):
        print(f"{count:5}  {name}")
    print(f"{len(trials)} articles in {time.process_time():.0f} processor seconds")


if __name__ == "__main__":
    main()
