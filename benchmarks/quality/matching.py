"""How well `factcheck match` ranks CheckThat! 2020's posts, and what a search costs with many claims stored.

python -m benchmarks.quality.matching ranking FOLDER [--part train] [--reverse]
python -m benchmarks.quality.matching cost [--stored 100000]
"""

import argparse
import csv
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

import numpy as np

from factcheck.formats.jsonl import json_line


def table(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def ranking(folder: Path, part: str, reverse: bool, scratch: Path) -> None:
    """The stored claims include copies that differ only in quotation marks, and only the first counts as right."""
    gold = defaultdict(set)
    for post, _, claim, _ in table(folder / part / "tweet-vclaim-pairs.qrels"):
        gold[post].add(claim)
    posts = [row for row in table(folder / part / "tweets.queries.tsv")[1:] if row[0] in gold]
    checked = table(folder / "verified_claims.docs.tsv")[1:][:: -1 if reverse else 1]
    for name, rows in [("posts", posts), ("checked", checked)]:
        (scratch / f"{name}.jsonl").write_bytes(b"".join(json_line({"id": row[0], "claim": row[1]}) for row in rows))
    command = [sys.executable, "-m", "factcheck", "match", "posts.jsonl", "--against", "checked.jsonl"]
    output = subprocess.run(command, cwd=scratch, stdout=subprocess.PIPE).stdout
    results = [json.loads(line) for line in output.splitlines()]
    ranks = [next((n for n, key in enumerate(row["matches"], 1) if key in gold[row["id"]]), 0) for row in results]
    print(f"{len(posts)} posts, {len(checked):,} claims: MRR@5 {sum(1 / r for r in ranks if r) / len(posts):.3f}")
    print(f"right first: {ranks.count(1)}; among the five: {sum(map(bool, ranks))}")
    same = [bool(gold[row["id"]] & set(row["same"])) for row in results if row["same"]]
    print(f"{len(same)} posts have a match called the same, {sum(same)} of them the right one")


def cost(stored: int) -> None:
    """Made-up claims with random vectors, searched by the real job with the real models."""
    import django

    django.setup()
    from factcheck.accounts import database
    from factcheck.accounts.models import Project
    from factcheck.claims import intake
    from factcheck.formats.claims import parse_claim
    from factcheck.jobs import running
    from factcheck.jobs.inference import load_pipeline
    from factcheck.jobs.kinds import Queue
    from factcheck.jobs.models import Priority
    from factcheck.matching import precedents
    from factcheck.matching.models import Precedent
    from factcheck.nlp.matching.memory import packed

    database.prepare()
    project, models, random = Project.objects.get(), load_pipeline().models, Random(0)
    size = models.embedder.embed(["Warm up."]).shape[1]
    models.reranker.relevance("Warm", ["up."])
    file, numbers = project.factcheck_files.create(name="made up"), np.random.default_rng(0)

    def sentence() -> str:
        return " ".join(f"w{int(30_000 ** random.random())}" for _ in range(14))

    for start in range(0, stored, 1_000):
        Precedent.objects.bulk_create(
            Precedent(
                project=project,
                file=file,
                identity=str(number),
                text=sentence(),
                vector=packed(numbers.standard_normal((size,), np.float32)),
                embedder=models.names.similarity,
            )
            for number in range(start, min(stored, start + 1_000))
        )
    rows = [parse_claim({"claim": sentence(), "evidence": "None."}) for _ in range(21)]
    intake.add_claims(rows, project=project, by=None, priority=Priority.BULK)
    before, pages, searches = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, [], []
    for claim in project.claims.all():
        started = time.process_time()
        precedents.checked_before(claim, Priority.PERSON)
        pages.append(time.process_time() - started)
        assert running.run_batch(Queue.SEARCH, "benchmark")
        searches.append(time.process_time() - started - pages[-1])
        assert precedents.findings(claim).status == "done"
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) // 1024
    print(f"{stored:,} stored, in processor time. Asking: {statistics.median(pages) * 1000:.0f} ms.")
    print(
        f"First search: {searches[0]:.1f} s, {grown} MB more. Later ones: {statistics.median(searches) * 1000:.0f} ms."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["ranking", "cost"])
    parser.add_argument("folder", nargs="?", type=Path, default=Path())
    parser.add_argument("--part", default="dev")
    parser.add_argument("--reverse", action="store_true", help="store the claims last first")
    parser.add_argument("--stored", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(FACTCHECK_HOME=home, DJANGO_SETTINGS_MODULE="factcheck.settings", DATABASE_URL="")
        os.environ.pop("CELERY_BROKER_URL", None)
        if options.what == "ranking":
            ranking(options.folder, options.part, options.reverse, Path(home))
        else:
            cost(options.stored)


if __name__ == "__main__":
    main()
