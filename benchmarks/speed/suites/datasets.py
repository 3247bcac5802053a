"""Labels and fact-checks in and out, backups, and the files that corpora are built from."""

import csv
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from annotation.models import Label
from benchmarks.speed import files
from benchmarks.speed.desk import API, PAGES, Person, Server, command, serving
from benchmarks.speed.timing import Bench, Interface, Timing, timed
from factcheck.accounts import bulk, database
from factcheck.accounts.models import Project, User
from factcheck.claims import intake
from factcheck.formats.claims import parse_claim
from factcheck.formats.documents import Document, read_documents
from factcheck.formats.jsonl import json_lines
from factcheck.matching.models import Precedent
from factcheck.nlp import results
from publishing.models import Draft, Publication, Release

ROWS = 6_000  # of each file; one goes in through each of three interfaces
PUBLISHED = 1_000
PAGES_OF_CORPUS, SENTENCES_A_PAGE = 10_000, 5  # as in FEVER
FORMATS = ["fcheck", "fever", "nli", "scifact", "labels"]


def run(bench: Bench) -> Iterator[Timing]:
    count, output = ROWS * bench.scale, bench.folder / "export"
    database.prepare()
    with serving("--no-worker") as server:
        admin = Person(server)
        yield from imports("labels", server, admin, bench.folder, count)
        files.expect("Labels", Label.objects.count(), 3 * count)
        yield from imports("factchecks", server, admin, bench.folder, count)
        files.expect("Fact-checks", Precedent.objects.count(), 3 * count)
        yield from datasets(server, admin, output, 3 * count)
        yield from factchecks(server, admin, output, PUBLISHED * bench.scale)
    yield from backups(bench.folder / "desk.zip")
    yield from documents(bench.folder, PAGES_OF_CORPUS * bench.scale)


def label_rows(numbers: range) -> Iterator[object]:
    labels = list(results.Label)
    for n, claim, evidence in zip(numbers, files.sentences(12), files.sentences(31, numbers.stop), strict=False):
        yield {"id": n, "claim": claim, "label": labels[n % 3], "evidence": [[evidence]], "source": f"a{n // 5}_1"}


def factcheck_rows(numbers: range) -> Iterator[object]:
    for n, claim in zip(numbers, files.sentences(12), strict=False):
        yield {"claim": claim, "rating": "False", "url": f"https://example.org/{n}", "date": "2024-03-14"}


def imports(kind: str, server: Server, admin: Person, folder: Path, count: int) -> Iterator[Timing]:
    feature, address, rows = {
        "labels": ("import labels", "campaign/files/", label_rows),
        "factchecks": ("import fact-checks", "factchecks/", factcheck_rows),
    }[kind]
    parts = (files.write_rows(folder / "rows.jsonl", rows(range(n * count, (n + 1) * count))) for n in range(3))
    yield Timing.bulk(feature, "command", count, command("import", kind, next(parts)))
    roots: dict[Interface, str] = {"API": API, "page": PAGES}
    for (interface, root), part in zip(roots.items(), parts, strict=True):
        with files.sending(admin, f"{root}/{address}", part) as send:
            yield Timing.bulk(feature, interface, count, timed([send], server.pid))


def datasets(server: Server, admin: Person, output: Path, count: int) -> Iterator[Timing]:
    def fetched(feature: str, interface: Interface, address: str) -> Timing:
        return files.fetched(feature, interface, server, admin, address, output, count)

    for name in FORMATS:
        yield fetched(f"export {name}", "API", f"{API}/exports/dataset/?format={name}")
    yield fetched("export fcheck", "page", f"{PAGES}/exports/?format=fcheck&shares=80,10,10&seed=0&download=")
    yield Timing.bulk("export fcheck", "command", count, command("export", "fcheck", "--output", output))
    files.expect("Rows exported", files.lines_in(output), count)
    took = command("export", "nli", "--splits=stratified", "--shuffle", "--output", folder := output.with_name("parts"))
    yield Timing.bulk("export splits with a card", "command", count, took)
    files.expect("Rows in the splits", sum(map(files.lines_in, folder.glob("*.jsonl"))), count)


def factchecks(server: Server, admin: Person, output: Path, count: int) -> Iterator[Timing]:
    project, user, texts = Project.objects.get(), User.objects.get(), list(islice(files.sentences(12), count))
    intake.import_claims((parse_claim({"claim": text}) for text in texts), name="made up", project=project, by=user)
    with transaction.atomic():
        keys = bulk.insert(
            Publication(project=project, state="published", version=1, released_version=1, released_at=timezone.now()),
            [{"claim_id": pk, "key": str(pk)} for pk in project.claims.values_list("pk", flat=True)],
        )
        drafts = bulk.insert(
            Draft(version=1, author=user, rating="False", scale=["False", "True"], sources=[]),
            [{"publication_id": pk, "claim": text, "explanation": text} for pk, text in zip(keys, texts, strict=True)],
        )
        releases = [{"publication_id": pk, "draft_id": draft} for pk, draft in zip(keys, drafts, strict=True)]
        bulk.insert(Release(by=user), releases)
    yield files.fetched("export fact-checks", "API", server, admin, f"{API}/exports/claimreview/", output, count)
    yield Timing.bulk("export fact-checks", "command", count, command("export", "claimreview", "--output", output))
    files.expect("Rows exported", files.lines_in(output), count)


def backups(file: Path) -> Iterator[Timing]:
    """Their size is the rows of all tables."""
    labels, took = Label.objects.count(), command("backup", file)
    connection.close()
    with zipfile.ZipFile(file) as archive:
        rows = sum(1 for name in archive.namelist() if name.startswith("tables/") for _ in archive.open(name))
    yield Timing.bulk("back up", "command", rows, took)
    yield Timing.bulk("restore", "command", rows, command("restore", file, "--replace"))
    files.expect("Labels restored", Label.objects.count(), labels)


def documents(folder: Path, count: int) -> Iterator[Timing]:
    """Their size is in documents, each cut into its sentences."""
    writers = {"read FEVER's pages": (write_fever, "wiki.zip"), "read a table of articles": (write_table, "table.csv")}
    for feature, (write, name) in writers.items():
        write(folder / name, enumerate(islice(bulk.batched(files.sentences(20), SENTENCES_A_PAGE), count)))
        yield Timing.bulk(feature, "library", count, timed([partial(read_passages, folder / name, count)]))


def write_fever(path: Path, pages: Iterator[tuple[int, list[str]]]) -> None:
    def row(number: int, sentences: list[str]) -> object:
        spaced = [f"{sentence[:-1]} -LRB- 1901 -RRB- , too ." for sentence in sentences]
        lines = "\n".join(f"{line}\t{text}\tlink\tLink" for line, text in enumerate(spaced))
        return {"id": f"Page_{number}", "text": " ".join(spaced), "lines": lines}

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, batch in enumerate(bulk.batched(pages, 5_000)):
            archive.writestr(f"wiki-{number}.jsonl", json_lines(row(*page) for page in batch))


def write_table(path: Path, pages: Iterator[tuple[int, list[str]]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["url", "date", "title", "text"])
        writer.writerows([f"https://example.org/{n}", "2024-03-14", f"Page {n}", " ".join(text)] for n, text in pages)


def read_passages(path: Path, count: int) -> None:
    with path.open("rb") as file:
        found = (item for item in read_documents(file, path.name) if isinstance(item, Document))
        files.expect("Documents", sum(len(document.passages("sentence", "en")) > 1 for document in found), count)
