"""Made-up files, and sending and fetching them without holding them in memory."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from shutil import copyfileobj
from tempfile import TemporaryFile

from benchmarks.speed.desk import Person, Server
from benchmarks.speed.timing import Interface, Timing, timed
from factcheck.formats.jsonl import encode, json_line

BLOCK_BYTES = 1 << 20
BOUNDARY = "a-line-that-no-file-holds"


def sentences(words: int, seed: int = 0) -> Iterator[str]:
    """Without end. With the space after it, a word has eight letters on average."""
    chance = Random(seed)
    vocabulary = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(4, 10))) for _ in range(20_000)]
    while True:
        yield " ".join(chance.choices(vocabulary, k=words)).capitalize() + "."


def write_rows(path: Path, rows: Iterable[object]) -> Path:
    """As one list for .json, or else a row a line."""
    with path.open("wb") as file:
        if path.suffix == ".json":
            file.writelines((b", " if number else b"[") + encode(row) for number, row in enumerate(rows))
            file.write(b"]")
        else:
            file.writelines(map(json_line, rows))
    return path


@contextmanager
def sending(person: Person, address: str, path: Path) -> Iterator[Callable[[], object]]:
    """An upload that is ready to go. Its answer comes when every row is stored."""
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{path.name}"\r\n\r\n'
    headers = {
        "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
        "X-CSRFToken": person.session.cookies["factcheck_csrf"],
    }
    with TemporaryFile() as body, path.open("rb") as file:
        body.write(head.encode())
        copyfileobj(file, body)
        body.write(f"\r\n--{BOUNDARY}--\r\n".encode())
        body.seek(0)
        yield partial(person.session.post, person.url + address, body, headers=headers)


def download(person: Person, address: str, path: Path) -> None:
    with person.get(address, stream=True) as response, path.open("wb") as file:
        file.writelines(response.iter_content(BLOCK_BYTES))


def fetched(
    feature: str, interface: Interface, server: Server, person: Person, address: str, path: Path, rows: int
) -> Timing:
    took = timed([partial(download, person, address, path)], server.pid)
    expect("Rows exported", lines_in(path), rows)
    return Timing.bulk(feature, interface, rows, took)


def lines_in(path: Path) -> int:
    with path.open("rb") as file:
        return sum(1 for _ in file)


def expect(what: str, found: int, wanted: int) -> None:
    if found != wanted:
        raise SystemExit(f"{what}: {found:,}, not {wanted:,}.")
