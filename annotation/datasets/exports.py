"""An export as a stream of bytes, from the project as it stood at one moment."""

import json
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from io import RawIOBase
from itertools import chain, islice
from random import Random
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from annotation.datasets import splits
from annotation.datasets.card import Card, Part
from annotation.datasets.options import OF_THE_DESK, Options
from annotation.datasets.reading import CORPUS, Line, Reading
from annotation.questions.exports import export_questions
from correction.exports import export_corrections
from factcheck.accounts import audit
from factcheck.accounts.database import snapshot
from factcheck.accounts.models import Project, User
from factcheck.formats.jsonl import json_line, json_lines
from publishing.claim_review import export_claim_reviews

PREVIEWED_ROWS, PREVIEWED_CLAIMS = 3, 1_800
LINES_AT_ONCE = 500


class Preview(NamedTuple):
    rows: list[dict[str, Any]]  # the first, before any shuffle
    summary: str


class Export:
    """Iterate it once. With `described`, or for an archive, `card` is then complete."""

    def __init__(self, project: Project, options: Options, *, by: User | None, described: bool = False) -> None:
        self.project, self.options, self.by = project, options, by
        self.reading = Reading(project, options)
        self.card = Card(self.reading)
        self.is_described = described or options.is_archive

    @property
    def file_name(self) -> str:
        return f"{self.project.slug}-{self.options.format}.{self.options.suffix}"

    def __iter__(self) -> Iterator[bytes]:
        if self.options.format in OF_THE_DESK:
            yield from self._of_the_desk()
            return
        audit.record("exported a dataset", by=self.by, project=self.project, detail=self.options.format)
        if self.is_described or self.options.shuffle:
            yield from self._rearranged()
            return
        part = self.card.parts[self._whole] = Part()
        with snapshot():
            for lines in self._lines():
                part.labels.update(line.label for line in lines)
                yield json_lines(line.row for line in lines)

    def preview(self) -> Preview:
        if self.options.format in OF_THE_DESK:
            with closing(self._of_the_desk()) as chunks:  # type: ignore[type-var]
                return Preview(list(map(json.loads, next(chunks, b"").splitlines()[:PREVIEWED_ROWS])), "")
        with snapshot():
            lines = list(chain.from_iterable(self._lines(PREVIEWED_CLAIMS)))
        self.card.parts[self._whole] = Part(Counter(line.label for line in lines))
        extent = f"In the first {self.reading.claims:,} claims: " * (self.reading.claims >= PREVIEWED_CLAIMS)
        return Preview([line.row for line in lines[:PREVIEWED_ROWS]], extent + self.card.summary())

    @property
    def _whole(self) -> str:
        return CORPUS if self.options.format == "scifact-corpus" else "data"

    def _of_the_desk(self) -> Iterator[bytes]:
        if self.options.format == "questions":
            return export_questions(self.project, by=self.by)
        if self.options.format == "claimreview":
            return export_claim_reviews(self.project, by=self.by)
        return export_corrections(self.project, only_reviewed=self.options.reviewed, by=self.by)

    def _lines(self, limit: float = float("inf")) -> Iterator[list[Line]]:
        """Only an archive has room for both SciFact's claims and its corpus."""
        has_both, is_corpus = self.options.format == "scifact" and self.options.is_archive, self._whole == CORPUS
        for lines in self.reading.lines(limit):
            yield [line for line in lines if has_both or (line.label == CORPUS) == is_corpus]

    def _rearranged(self) -> Iterator[bytes]:
        """The rows wait in a temporary file, and only their places and articles are held in memory."""
        with TemporaryFile() as spool:
            with snapshot():
                places = self._sort_into_parts(spool)
                if self.is_described:
                    self.card.measure()
            contents = {name: self._read_back(spool, its, self.card.parts[name]) for name, its in places.items()}
            if self.options.is_archive:
                files = {f"{name}.jsonl": content for name, content in contents.items()}
                yield from _zipped(files | {"README.md": (card.text().encode() for card in [self.card])})
            else:
                yield from contents[self._whole]

    def _sort_into_parts(self, spool: IO[bytes]) -> dict[str, "array[int]"]:
        # A row's kind is its article and label. Arrays of numbers take a sixth of the memory that tuples would.
        starts, kind_of, kinds = array("q"), array("q"), dict[tuple[str, str], int]()
        articles, end = defaultdict[str, Counter[str]](Counter), 0
        for article, label, row in chain.from_iterable(self._lines()):
            article = article if self.options.splits else ""
            starts.append(end)
            kind_of.append(kinds.setdefault((article, label), len(kinds)))
            end += spool.write(json_line(row))
            if label != CORPUS:
                articles[article][label] += 1
        order, listed = array("q", range(len(starts))), list(kinds)
        if self.options.shuffle:
            Random(self.options.seed).shuffle(order)
        names = splits.SPLITS if self.options.splits else [self._whole]
        plan = self.options.splits and splits.plan(
            articles, self.options.shares, self.options.splits, self.options.seed
        )
        self.card.parts = {name: Part() for name in [*names, *[CORPUS] * (("", CORPUS) in kinds)]}
        places = {name: array("q") for name in self.card.parts}
        for number in order:
            article, label = listed[kind_of[number]]
            split = plan.split_of[article] if plan and label != CORPUS else 0
            name = CORPUS if label == CORPUS else names[split]
            if plan and label != CORPUS and self.card.parts[name].labels[label] >= plan.room[split][label]:
                self.reading.noticed["Rows dropped to give dev and test equally many of each label"] += 1
                continue
            self.card.parts[name].labels[label] += 1
            places[name].append(starts[number])
        return places

    @staticmethod
    def _read_back(spool: IO[bytes], places: "array[int]", part: Part) -> Iterator[bytes]:
        def line_at(place: int) -> bytes:
            spool.seek(place)
            return spool.readline()

        digest, lines = sha256(), map(line_at, places)
        while chunk := b"".join(islice(lines, LINES_AT_ONCE)):
            digest.update(chunk)
            yield chunk
        part.sha256 = digest.hexdigest()


class _Sink(RawIOBase):
    def __init__(self) -> None:
        self.written: list[bytes] = []

    def write(self, data: Any) -> int:
        self.written.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        data, self.written = b"".join(self.written), []
        return data


def _zipped(files: dict[str, Iterator[bytes]]) -> Iterator[bytes]:
    """With no time stamps, so that the same content gives the same bytes."""
    sink = _Sink()
    with ZipFile(sink, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.compress_type, entry.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(entry, "w", force_zip64=True) as file:
                for chunk in content:
                    file.write(chunk)
                    yield sink.drain()
    yield sink.drain()
