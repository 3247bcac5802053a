"""Zip archives, and files compressed with gzip or bzip2. One file at a time is unpacked, to disk if it is large."""

import bz2
import gzip
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, BinaryIO, TypeVar, cast

from factcheck.formats.limits import MAX_CORPUS_BYTES, MAX_PACKING_RATIO, MB, check_size
from factcheck.formats.packages import USUAL_PACKING, ZIP_DAMAGE, is_package, open_zip
from factcheck.formats.problems import BadFile, Problem
from factcheck.formats.text import BLOCK_BYTES, read_start
from factcheck.formats.workbook import ZIP_SIGNATURE

GZIP_SIGNATURE = b"\x1f\x8b"
BZIP2_SIGNATURE = re.compile(rb"BZh\d1AY&SY")
# What archivers and editors leave behind, and the licence that comes with FEVER's pages.
CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|(thumbs\.db|desktop\.ini|licen[cs]e(\.\w+)?)$)", re.IGNORECASE)
IN_MEMORY_BYTES = 4 * MB
ALWAYS_ALLOWED_BYTES = 20 * MB  # a small file may be as repetitive as it likes

Row = TypeVar("Row")


def is_archive(file: BinaryIO) -> bool:
    return read_start(file).startswith(ZIP_SIGNATURE) and not is_package(file)


def is_compressed(file: BinaryIO) -> bool:
    start = read_start(file)
    return start.startswith(GZIP_SIGNATURE) or bool(BZIP2_SIGNATURE.match(start))


def read_members(file: BinaryIO, read: Callable[[BinaryIO, str], Iterable[Row | Problem]]) -> Iterator[Row | Problem]:
    """What `read` finds in each file of a zip archive, in the order in which they are stored."""
    allowance = _allowance(file)
    with open_zip(file) as archive:
        entries = [entry for entry in archive.infolist() if not entry.is_dir() and not CLUTTER.search(entry.filename)]
        if not entries:
            raise BadFile("the archive is empty: it holds no documents")
        if sum(entry.file_size for entry in entries) > allowance:
            raise _too_packed()
        for entry in entries:
            try:
                with _member(archive, entry) as content:
                    for row in read(content, entry.filename):
                        yield replace(row, member=entry.filename) if isinstance(row, Problem) else row
            except BadFile as error:
                yield Problem(0, str(error), entry.filename)


@contextmanager
def decompressed(file: BinaryIO, name: str) -> Iterator[tuple[BinaryIO, str]]:
    """The file's content and name without the compression, if it has any."""
    if not is_compressed(file):
        yield file, name
        return
    opener = gzip.open if read_start(file).startswith(GZIP_SIGNATURE) else bz2.open
    with _unpacked(partial(opener, file), _allowance(file)) as content:
        yield content, re.sub(r"(?i)\.(gz|bz2)$", "", name)


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> AbstractContextManager[BinaryIO]:
    if entry.compress_type not in USUAL_PACKING:
        raise BadFile("it is packed by an unusual method: unpack it first")
    return _unpacked(partial(archive.open, entry), entry.file_size)


@contextmanager
def _unpacked(opener: Callable[[], object], allowance: int) -> Iterator[BinaryIO]:
    """Whole, so that damage near the end cannot leave it half imported."""
    with SpooledTemporaryFile(IN_MEMORY_BYTES) as copy:
        for block in _blocks(opener):
            if copy.tell() + len(block) > allowance:
                raise _too_packed()
            copy.write(block)
        yield cast(BinaryIO, copy)


def _blocks(opener: Callable[[], object]) -> Iterator[bytes]:
    try:
        with cast(IO[bytes], opener()) as source:
            while block := source.read(BLOCK_BYTES):
                yield block
    except ZIP_DAMAGE as error:
        raise BadFile("the file cannot be unpacked: it is damaged, cut short or has a password") from error


def _allowance(file: BinaryIO) -> int:
    size = file.seek(0, io.SEEK_END)
    check_size(size, MAX_CORPUS_BYTES, "the file", "split it")
    file.seek(0)
    return min(MAX_CORPUS_BYTES, max(ALWAYS_ALLOWED_BYTES, size * MAX_PACKING_RATIO))


def _too_packed() -> BadFile:
    return BadFile(
        f"the file unpacks to more than the limit of {MAX_PACKING_RATIO} times its size, "
        f"or of {MAX_CORPUS_BYTES // MB:,} MB: if you trust it, unpack it first"
    )
