"""Claims with their evidence: in bulk, and one at a time."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from benchmarks.speed import files, public
from benchmarks.speed.desk import API, PAGES, Person, command, serving, wait_until
from benchmarks.speed.timing import Bench, Timing, timed
from factcheck.formats.claims import parse_claim
from factcheck.jobs.inference import load_pipeline
from factcheck.nlp.inputs import Case

Row = dict[str, Any]
CLAIMS, SINGLY, BACKLOG = public.SAMPLE // 10, 20, 1_000


def run(bench: Bench) -> Iterator[Timing]:
    rows = public.claims(bench.public(public.FEVER), CLAIMS * bench.scale)
    others = public.claims(bench.public(public.FEVER), 3 * SINGLY + 1, skip=len(rows))
    # At ten times the size, a claim's evidence comes with that of the nine after it.
    singles = [
        {**row, "evidence": [passage for one in (others[n:] + others)[: bench.scale] for passage in one["evidence"]]}
        for n, row in enumerate(others)
    ]
    source, output = files.write_rows(bench.folder / "claims.jsonl", rows), bench.folder / "results.jsonl"
    command("setup", "--no-demo")
    yield Timing.bulk("check claims", "command", len(rows), command("correct", source, "--output", output))
    files.expect("Verdicts", sum(bool(json.loads(line)["verdict"]) for line in output.open()), len(rows))
    yield from on_the_desk(bench, rows, singles)

    pipeline = load_pipeline()
    pipeline.warm_up()
    yield Timing.bulk("check claims", "library", len(rows), timed([partial(pipeline.check, list(map(case, rows)))]))
    checks = (partial(pipeline.check, [case(row)]) for row in singles[:SINGLY])
    yield Timing("check one claim", "library", bench.scale, timed(checks))


def on_the_desk(bench: Bench, rows: list[Row], singles: list[Row]) -> Iterator[Timing]:
    with serving() as server:
        person, waiting = Person(server), iter(singles)
        yield Timing("start to first result", "page", 1, timed([partial(paste, person, singles[-1])], server.pid))

        def singly(check: Any) -> Any:
            return timed([partial(check, person, next(waiting)) for _ in range(SINGLY)], server.pid)

        yield Timing("check one claim", "page", bench.scale, singly(paste))
        yield Timing("check one claim", "API", bench.scale, singly(submit))
        yield Timing.bulk("check claims", "API", len(rows), timed([partial(submit_all, person, rows)], server.pid))
        if bench.scale == 1:
            backlog = ({**rows[n % len(rows)], "id": f"bulk-{n}"} for n in range(BACKLOG))
            person.post(f"{API}/claims/batch/", json={"claims": list(backlog)})
            yield Timing("check one claim, behind a backlog", "page", BACKLOG, singly(paste))


def case(row: Row) -> Case:
    parsed: Any = parse_claim(row, line=1)
    return Case(parsed.claim, parsed.evidence)


def paste(person: Person, row: Row) -> None:
    evidence = row["evidence"]
    form = {"claim": row["claim"], "evidence-TOTAL_FORMS": len(evidence), "evidence-INITIAL_FORMS": 0}
    form |= {f"evidence-{n}-{key}": passage[key] for n, passage in enumerate(evidence) for key in ("title", "text")}
    path = person.post(f"{PAGES}/claims/new/", form).url.removeprefix(person.url)
    wait_until(lambda: "HX-Refresh" in person.get(f"{path}progress/").headers)
    if 'class="explanation"' not in person.get(path).text:
        sys.exit(f"The check of {path} failed.")


def submit(person: Person, row: Row) -> None:
    path = f"{API}/claims/{person.post(f'{API}/claims/', json=row).json()['number']}/"
    wait_until(lambda: person.get(path).json()["verdict"])


def submit_all(person: Person, rows: list[Row]) -> None:
    person.post(f"{API}/claims/batch/", json={"claims": rows})
    wait_until(lambda: not person.get(f"{API}/claims/?status=checking&limit=1").json()["results"])
    files.expect("Failed checks", len(person.get(f"{API}/claims/?status=failed").json()["results"]), 0)
