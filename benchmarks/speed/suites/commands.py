"""The features that are commands alone, and a large corpus."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

from benchmarks.speed import files, index, public
from benchmarks.speed.desk import command
from benchmarks.speed.timing import Bench, Timing, timed
from factcheck.evidence.index import Index
from factcheck.home import data_folder

PASSAGES, CHECKED, POSTS, RULINGS, VOTES = 20_000, 1_000, 20, 2, 10_000
EVALUATED, LOCALISED = 10, 50


def run(bench: Bench) -> Iterator[Timing]:
    command("setup", "--no-demo")
    for feature in (corpus, matching, explaining, agreement, evaluating, localising):
        yield from feature(bench)


def corpus(bench: Bench) -> Iterator[Timing]:
    index.generate(bench.folder, size := PASSAGES * bench.scale)
    took = command("corpus", "add", "generated", bench.folder / "corpus.jsonl", "--dense", "off")
    yield Timing.bulk("build a corpus, passages", "command", size, took)
    built = Index(next(data_folder().glob("corpora/*/")), "en")
    files.expect("Passages", built.passage_count, size)
    queries = json.loads((bench.folder / "queries.json").read_text())
    yield Timing("search by words", "library", size, timed(partial(built.search, text, 20) for _, text in queries))


def matching(bench: Bench) -> Iterator[Timing]:
    checked = public.table(bench, "matching/verified_claims.docs.tsv")[: CHECKED * bench.scale]
    against = files.write_rows(bench.folder / "checked.jsonl", ({"claim": row["vclaim"]} for row in checked))
    posts = files.write_rows(
        bench.folder / "posts.jsonl", ({"claim": row["title"]} for row in checked[:: CHECKED // POSTS])
    )
    yield Timing.bulk("match claims", "command", POSTS * bench.scale, command("match", posts, "--against", against))


def explaining(bench: Bench) -> Iterator[Timing]:
    rulings = public.table(bench, "rulings/train.tsv")[: RULINGS * bench.scale]
    rows = ({"claim": row["statement"], "ruling": json.loads(row["ruling"])} for row in rulings)
    source = files.write_rows(bench.folder / "rulings.jsonl", rows)
    yield Timing.bulk("explain rulings", "command", len(rulings), command("explain", source))


def agreement(bench: Bench) -> Iterator[Timing]:
    size, random = VOTES * bench.scale, Random(0)
    votes = (f"{n // 2},{n % 17},{random.choice(['SUPPORTS', 'REFUTES'])}\n" for n in range(size))
    (source := bench.folder / "votes.csv").write_text("item,annotator,label\n" + "".join(votes))
    yield Timing.bulk("measure agreement, labels", "command", size, command("agreement", source, "--json"))


def evaluating(bench: Bench) -> Iterator[Timing]:
    rows = public.claims(bench.public(public.FEVER), EVALUATED * bench.scale)
    source = files.write_rows(bench.folder / "claims.jsonl", rows)
    yield Timing.bulk("evaluate every method", "command", len(rows), command("evaluate", source, "--json"))


def localising(bench: Bench) -> Iterator[Timing]:
    with bench.public("fever/paper_dev.jsonl").open() as lines:
        rows = list(map(json.loads, islice(lines, LOCALISED * bench.scale)))
    pages = {page for row in rows for group in row["evidence"] for _, _, page, _ in group if page}
    links = files.write_rows(bench.folder / "links.jsonl", ({"source": page, "target": page} for page in pages))
    source = files.write_rows(bench.folder / "fever.jsonl", rows)
    took = command("localize", source, "--to", "de", "--links", links, "--output", bench.folder / "de")
    yield Timing.bulk("localise a dataset", "command", len(rows), took)
