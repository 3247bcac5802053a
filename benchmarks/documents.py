"""How fast corpus files become passages, and in how much memory.

python benchmarks/documents.py [--passages 1000000]
"""

import argparse
import csv
import json
import random
import resource
import tempfile
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from pathlib import Path

from factcheck.formats.documents import Document, read_documents

SENTENCES_A_PAGE = 5  # as in FEVER
PAGES_A_FILE = 50_000


def pages(count: int) -> Iterator[tuple[str, list[str]]]:
    chance = random.Random(0)
    words = ["".join(chance.choices("etaoinshrdlu", k=chance.randint(3, 8))) for _ in range(20_000)]
    for number in range(count):
        yield f"Page_{number}", [" ".join(chance.choices(words, k=20)).capitalize() for _ in range(SENTENCES_A_PAGE)]


def write_fever(path: Path, count: int) -> None:
    source = pages(count)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for start in range(0, count, PAGES_A_FILE):
            with archive.open(f"wiki-{start}.jsonl", "w") as member:
                for name, sentences in islice(source, PAGES_A_FILE):
                    spaced = [f"{sentence} -LRB- 1901 -RRB- , too ." for sentence in sentences]
                    lines = "\n".join(f"{number}\t{text}\tlink\tLink" for number, text in enumerate(spaced))
                    member.write(json.dumps({"id": name, "text": " ".join(spaced), "lines": lines}).encode() + b"\n")


def write_articles(path: Path, count: int) -> None:
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["url", "date", "title", "text"])
        for name, sentences in pages(count):
            writer.writerow([f"https://example.org/{name}", "2024-03-14", name, ". ".join(sentences) + "."])


def measure(path: Path) -> str:
    start = time.process_time()
    with path.open("rb") as file:
        documents = (item for item in read_documents(file, path.name) if isinstance(item, Document))
        passages = sum(len(document.passages("sentence", "en")) for document in documents)
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return f"{path.name}: {passages:,} passages in {seconds:.1f} s of processor time, peak {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=1_000_000)
    count = parser.parse_args().passages // SENTENCES_A_PAGE
    with tempfile.TemporaryDirectory() as folder:
        for name, write in ("wiki-pages.zip", write_fever), ("articles.csv", write_articles):
            write(path := Path(folder, name), count)
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                print(fresh.submit(measure, path).result())


if __name__ == "__main__":
    main()
