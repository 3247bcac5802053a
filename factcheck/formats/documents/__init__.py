"""The files that a corpus is built from, as a stream of documents."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import BinaryIO

from factcheck.formats.documents import archives
from factcheck.formats.documents.document import Document, Unit
from factcheck.formats.documents.rows import holds_rows, read_rows
from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.problems import BadFile, Problem
from factcheck.formats.prose import read_prose
from factcheck.nlp.cleaning import normalised

__all__ = ["Document", "Unit", "read_documents"]


def read_documents(file: BinaryIO, name: str) -> Iterator[Document | Problem]:
    """Each document of a seekable file, or what is wrong with it. BadFile, if it comes, comes before the first."""
    name = name.encode(errors="replace").decode()
    if archives.is_archive(file):
        yield from archives.read_members(file, _read_file)
    else:
        with archives.decompressed(file, name) as (content, inner_name):
            yield from _read_file(content, inner_name)


def _read_file(file: BinaryIO, name: str) -> Iterator[Document | Problem]:
    if archives.is_archive(file) or archives.is_compressed(file):
        raise BadFile("it is an archive inside another: unpack it first")
    if holds_rows(file, name):
        yield from read_rows(file, name)
        return
    prose = read_prose(file, name)
    yield Document(
        id=normalised(name)[-MAX_NAME_CHARS:],
        title=normalised(prose.title or PurePosixPath(name).stem)[:MAX_NAME_CHARS],
        url=prose.url,
        publisher=prose.publisher and normalised(prose.publisher),
        date=prose.date,
        paragraphs=tuple(map(normalised, prose.paragraphs)),
    )
