"""Training each model on a file."""

import json
from collections.abc import Iterator

from benchmarks.speed import files, public
from benchmarks.speed.desk import command
from benchmarks.speed.timing import Bench, Timing

QUESTIONED, VERIFIED, EDITED, SENTENCES, RULINGS = 30, 60, 240, 1_000, 10


def run(bench: Bench) -> Iterator[Timing]:
    command("setup", "--no-demo")
    fever, training = bench.public(public.FEVER), bench.public("train/fever.jsonl")
    minimal_pairs = bench.public("claims/symmetric.jsonl").read_text().splitlines()  # about three times EDITED in all
    material = {
        "questions": public.claims(fever, QUESTIONED * bench.scale),
        "verifier": public.claims(training, VERIFIED * bench.scale),
        "editor": list(map(json.loads, minimal_pairs))[: EDITED * bench.scale],
        "detector": public.table(bench, "checkworthy/crowdsourced.csv")[: SENTENCES * bench.scale],
        "selector": public.table(bench, "rulings/train.tsv")[: RULINGS * bench.scale],
    }
    for model, rows in material.items():
        source = files.write_rows(bench.folder / f"{model}.jsonl", rows)
        took = command("train", model, "--from", source, "--output", bench.folder / model)
        yield Timing.bulk(f"train {model}", "command", len(rows), took)
