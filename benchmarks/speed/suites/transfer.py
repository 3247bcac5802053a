"""Claims in and out, with rows like those of the Label Studio baseline: 400 bytes, and no id that the desk reads."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import files, reviewed
from benchmarks.speed.desk import API, PAGES, Person, Server, command, serving
from benchmarks.speed.timing import Bench, Interface, Timing, timed
from factcheck.accounts import database
from factcheck.accounts.models import Project, User
from factcheck.accounts.projects import create_project

CLAIMS = 20_000
MOST_REVIEWED = 100_000  # each takes 16 rows to make up


def run(bench: Bench) -> Iterator[Timing]:
    count = CLAIMS * bench.scale
    texts = zip(range(count), files.sentences(12), files.sentences(31, seed=1), strict=False)
    rows = ({"ref": f"claim-{n:06}", "claim": claim, "evidence": evidence} for n, claim, evidence in texts)
    source, output = files.write_rows(bench.folder / "claims.json", rows), bench.folder / "export.jsonl"
    database.prepare()
    with serving("--no-worker") as server:
        admin = Person(server)
        yield from imports(server, admin, source, count)
        yield from exports("export claims", server, admin, output, count)
        reviewed.make_up(Project.objects.get(slug="newsroom"), User.objects.get(), count := min(count, MOST_REVIEWED))
        yield from exports("export reviewed claims", server, admin, output, count, only_reviewed=True)


def imports(server: Server, admin: Person, source: Path, count: int) -> Iterator[Timing]:
    """Each into a project of its own, so the later ones meet fuller tables."""
    for name in ("by-api", "by-page"):
        create_project(name=name, by=User.objects.get())
    yield Timing.bulk("import claims", "command", count, command("import", "claims", source, "--project", "newsroom"))
    addresses: dict[Interface, str] = {"API": "/api/v1/projects/by-api/uploads/", "page": "/p/by-page/uploads/"}
    for interface, address in addresses.items():
        with files.sending(admin, address, source) as send:
            yield Timing.bulk("import claims", interface, count, timed([send], server.pid))
    for project in Project.objects.all():
        files.expect(f"Claims in {project}", project.claims.count(), count)


def exports(
    feature: str, server: Server, admin: Person, output: Path, count: int, only_reviewed: bool = False
) -> Iterator[Timing]:
    options = ["--project", "newsroom", "--output", str(output), *["--reviewed"] * only_reviewed]
    yield Timing.bulk(feature, "command", count, command("export", "corrections", *options))
    files.expect("Rows exported", files.lines_in(output), count)
    addresses: dict[Interface, str] = {"API": f"{API}/exports/corrections/", "page": f"{PAGES}/corrections.jsonl"}
    for interface, address in addresses.items():
        address += "?reviewed=true" * only_reviewed
        yield files.fetched(feature, interface, server, admin, address, output, count)
