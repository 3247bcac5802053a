"""Build a generated corpus with `factcheck corpus add`, and time claim-length queries on it, before any reranking.

python -m benchmarks.speed.index build FOLDER [--passages N]    write the corpus, and index it
python -m benchmarks.speed.index query FOLDER                   time the index that is there
python -m benchmarks.speed.index bm25s FOLDER                   the same corpus and queries in bm25s
"""

import argparse
import datetime
import json
import os
import resource
import sys
import time
from collections.abc import Callable
from itertools import product
from pathlib import Path

import numpy as np

from factcheck.evidence.index import Index
from factcheck.nlp.retrieval.candidates import by_words
from factcheck.nlp.retrieval.parts import Parts
from factcheck.nlp.words import FUNCTION_WORDS

VOCABULARY, ZIPF_OFFSET = 2_000_000, 2.7  # Zipf-Mandelbrot with exponent 1, as English has
SENTENCES_PER_DOCUMENT, WORDS_PER_SENTENCE = 5, 22  # as in Wikipedia's introductions
DOCUMENTS_AT_ONCE, QUERIES = 2_000, 1_000
FIRST_DAY, DAYS = datetime.date(2000, 1, 1), 9_000


def vocabulary() -> list[str]:
    """Commonest first: English's function words, then made-up words that grow longer as they grow rarer."""
    syllables = [start + vowel for start in "bcdfghjklmnprstvwz" for vowel in "aeiou"]
    endings = ["n", "r", "ts", "k", "led", "m", "ting"]
    made_up = ("".join(parts) for length in (2, 3, 4) for parts in product(syllables, repeat=length))
    words = sorted(FUNCTION_WORDS - {"'s"}, key=lambda word: (len(word), word))
    return words + [word + endings[n % 7] for n, word in zip(range(VOCABULARY - len(words)), made_up, strict=False)]


def generate(folder: Path, passages: int) -> None:
    """Dated articles. Each query is a title with a stretch of one of its sentences, in which one word is changed."""
    random, words = np.random.default_rng(1), np.array(vocabulary(), object)
    odds = np.cumsum(1 / (np.arange(1, VOCABULARY + 1) + ZIPF_OFFSET))

    def draw(*shape: int, skipping: int = 0) -> list:  # type: ignore[type-arg]
        return list(words[np.searchsorted(odds, random.uniform(odds[skipping] * bool(skipping), odds[-1], shape))])

    documents, queries = passages // SENTENCES_PER_DOCUMENT, []
    with (folder / "corpus.jsonl").open("w") as file:
        for start in range(0, documents, DOCUMENTS_AT_ONCE):
            count = min(DOCUMENTS_AT_ONCE, documents - start)
            lengths = random.integers(8, 2 * WORDS_PER_SENTENCE - 7, (count, SENTENCES_PER_DOCUMENT)).tolist()
            # A sentence that ended in "a" or "I" would be taken for an abbreviation, and joined to the next.
            stream, last = draw(sum(map(sum, lengths))), draw(count * SENTENCES_PER_DOCUMENT, skipping=300)
            for number, name, sizes in zip(
                range(start, documents), draw(count, 3, skipping=300), lengths, strict=False
            ):
                title = " ".join(name[: 1 + number % 3]).title()
                sentences = [[*(stream.pop() for _ in range(size - 1)), last.pop()] for size in sizes]
                text = " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)
                date = FIRST_DAY + datetime.timedelta(int(random.integers(DAYS)))
                file.write(json.dumps({"id": number, "title": title, "date": str(date), "text": text}) + "\n")
                if number % max(1, documents // QUERIES) == 0:
                    said = [title, *sentences[2][: random.integers(6, 16)], *draw(1, skipping=300)]
                    queries.append([str(number), " ".join(said) + "."])
    (folder / "queries.json").write_text(json.dumps(queries))


def build(folder: Path, passages: int) -> dict[str, object]:
    folder.mkdir(parents=True)
    generate(folder, passages)
    command = [sys.executable, "-m", "factcheck", "corpus", "add", "generated", str(folder / "corpus.jsonl")]
    environment = {**os.environ, "FACTCHECK_HOME": str(folder / "home"), "DATABASE_URL": ""}
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(sys.executable, command, environment), 0)
    if status:
        sys.exit("factcheck corpus add failed")
    size = sum(path.stat().st_size for path in folder.glob("home/corpora/*/*"))
    return {**costs(started, usage), "index_gb": round(size / 1e9, 2)}


def query(folder: Path) -> dict[str, object]:
    (corpus,) = folder.glob("home/corpora/*")
    index, midway = Index(corpus, "en"), FIRST_DAY + datetime.timedelta(DAYS // 2)
    return {
        "passages": index.passage_count,
        "search": timed(folder, lambda text: [p.page for p in index.search(text, 20)]),
        "search, with half the corpus too new": timed(folder, lambda t: [p.page for p in index.search(t, 20, midway)]),
        "all candidates": timed(folder, lambda text: [p.page for p in by_words(index, text, None, Parts())]),
    }


def with_bm25s(folder: Path) -> dict[str, object]:
    """With the same stemmer and its own defaults. It keeps no text, dates or positions, and writes nothing to disk."""
    import bm25s
    from Stemmer import Stemmer

    started, pages, texts = time.perf_counter(), [], []
    with (folder / "corpus.jsonl").open() as file:
        for row in map(json.loads, file):
            for sentence in row["text"].split(". "):
                pages.append(str(row["id"]))
                texts.append(f"{row['title']} {sentence}")
    options = {"stopwords": sorted(FUNCTION_WORDS), "stemmer": Stemmer("en"), "show_progress": False}
    index = bm25s.BM25()
    index.index(bm25s.tokenize(texts, **options), show_progress=False)
    built = costs(started, resource.getrusage(resource.RUSAGE_SELF))

    def search(text: str) -> list[str | None]:
        rows, _ = index.retrieve(bm25s.tokenize(text, return_ids=False, **options), k=20, show_progress=False)
        return [pages[row] for row in rows[0]]

    return {"passages": len(texts), **built, "search": timed(folder, search)}


def costs(started: float, usage: resource.struct_rusage) -> dict[str, float]:
    return {
        "seconds": round(time.perf_counter() - started),
        "cpu_seconds": round(usage.ru_utime + usage.ru_stime),
        "peak_gb": round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9, 2),
    }


def timed(folder: Path, search: Callable[[str], list[str | None]]) -> dict[str, float]:
    """Each query once. `found` is the percentage that turn up the document that they were made from."""
    wall, cpu, found = [], [], []
    for page, text in json.loads((folder / "queries.json").read_text()):
        started, used = time.perf_counter(), time.process_time()
        found.append(page in search(text))
        wall.append(1000 * (time.perf_counter() - started))
        cpu.append(1000 * (time.process_time() - used))
    figures = {"p50_ms": np.median(wall), "p95_ms": np.percentile(wall, 95), "cpu_p95_ms": np.percentile(cpu, 95)}
    return {name: round(float(value), 1) for name, value in {**figures, "found": 100 * np.mean(found)}.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["build", "query", "bm25s"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--passages", type=int, default=5_000_000)
    given = parser.parse_args()
    steps = {"build": lambda folder: build(folder, given.passages), "query": query, "bm25s": with_bm25s}
    print(json.dumps(steps[given.step](given.folder), indent=2))
