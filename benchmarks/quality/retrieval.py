"""What each part of retrieval adds: recall at 5 with that part switched the other way.

python -m benchmarks.quality.retrieval CLAIMS.jsonl CORPUS_FOLDER    a FEVER claim file, and FACTCHECK_HOME/corpora/KEY
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean

from factcheck.evidence.index import Index
from factcheck.formats.labelled import GoldClaim, read_gold_sets
from factcheck.nlp.config import Config
from factcheck.nlp.inputs import Passage
from factcheck.nlp.models.toolkit import Toolkit
from factcheck.nlp.results import Label
from factcheck.nlp.retrieval.candidates import HITS_RERANKED, by_title
from factcheck.nlp.retrieval.measures import Trial, has_gold
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.retrieval.ranking import Retriever


def remembering(relevance: Callable[[str, Sequence[str]], list[float]]) -> Callable[[str, Sequence[str]], list[float]]:
    """Every variant has the ranker read much the same passages."""
    known: dict[tuple[str, str], float] = {}

    def remembered(claim: str, texts: Sequence[str]) -> list[float]:
        if new := [text for text in texts if (claim, text) not in known]:
            known.update(zip(((claim, text) for text in new), relevance(claim, new), strict=True))
        return [known[claim, text] for text in texts]

    return remembered


def main(claims: Path, folder: Path) -> None:
    with claims.open("rb") as file:
        rows = [row for row in read_gold_sets(file, claims.name) if isinstance(row, GoldClaim) and row.sets]
    index, models = Index(folder, "en"), Toolkit(Config.from_environment())
    models.reranker.relevance = remembering(models.reranker.relevance)  # type: ignore[method-assign, assignment]

    def report(name: str, find: Callable[[str], Sequence[Passage]]) -> None:
        trials = [Trial(Label.SUPPORTS, row.sets, Label.SUPPORTS, find(row.claim)[:5]) for row in rows]
        recall, kept = fmean(has_gold(trial, 5) for trial in trials), fmean(len(trial.found) for trial in trials)
        print(f"{name:40} {100 * recall:5.1f}   {kept:.1f} passages", flush=True)

    def report_parts(name: str, parts: Parts) -> None:
        report(name, lambda claim: Retriever([index], models, parts).case(claim).evidence)

    print(f"{len(rows)} verifiable claims")
    report("BM25", lambda claim: index.search(claim, 5))
    report("BM25, reranked by title", lambda claim: by_title(index.hits(claim, HITS_RERANKED), claim, "en"))
    report("Dense", lambda claim: [*index.neighbours(models.names.similarity, models.embedder.embed([claim])[0], 5)])
    report_parts("BM25 and the ranker", Parts(**dict.fromkeys(asdict(Parts()), False)))
    report_parts("Default", Parts())
    for part, is_on in asdict(Parts()).items():
        report_parts(f"Default, {'without' if is_on else 'with'} {part}", replace(Parts(), **{part: not is_on}))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
