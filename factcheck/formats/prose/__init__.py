"""Files that hold one piece of writing. The content decides the format; the name only settles doubt."""

import io
import re
from pathlib import PurePath
from typing import BinaryIO

from factcheck.formats.limits import MAX_PROSE_BYTES, MAX_TEXT_BYTES, check_size
from factcheck.formats.parquet import PARQUET_SIGNATURE
from factcheck.formats.problems import BadFile
from factcheck.formats.prose.docx import read_docx
from factcheck.formats.prose.html import read_html
from factcheck.formats.prose.markdown import read_markdown
from factcheck.formats.prose.pdf import read_pdf
from factcheck.formats.prose.piece import Prose
from factcheck.formats.prose.plain import paragraphs_of, read_text
from factcheck.formats.prose.subtitles import is_subtitles, read_subtitles
from factcheck.formats.text import read_start
from factcheck.formats.workbook import ZIP_SIGNATURE

__all__ = ["Prose", "is_formatted", "read_prose"]

PDF_START = re.compile(rb"(\xef\xbb\xbf)?\s*%PDF-")
HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*+<(!doctype\s+html|html|head|body)\b", re.I | re.DOTALL)
OTHER_START = re.compile(rb"\xd0\xcf\x11\xe0|\{\\rtf")  # .doc, a .docx with a password, and RTF
HTML_SUFFIXES = {".html", ".htm", ".xhtml"}
MARKDOWN_SUFFIXES = {".md", ".markdown"}


def is_formatted(file: BinaryIO) -> bool:
    start = read_start(file)
    return bool(
        start.startswith(ZIP_SIGNATURE) or PDF_START.match(start) or OTHER_START.match(start) or _is_html(start)
    )


def read_prose(file: BinaryIO, name: str) -> Prose:
    """Raises BadFile."""
    prose = _read(file, PurePath(name).suffix.lower())
    if not prose.paragraphs:
        raise BadFile("the file is empty: it holds no text")
    return prose


def _read(file: BinaryIO, suffix: str) -> Prose:
    size = file.seek(0, io.SEEK_END)
    start = read_start(file)
    if OTHER_START.match(start):
        raise BadFile("the file is in an old Word format, or has a password: save it as .docx with no password")
    if start.startswith(ZIP_SIGNATURE) or PDF_START.match(start):
        check_size(size, MAX_PROSE_BYTES, "the document", "split it")
        return read_docx(file) if start.startswith(ZIP_SIGNATURE) else read_pdf(file.read())
    if start.startswith(PARQUET_SIGNATURE):
        raise BadFile("the file is a Parquet table, not one piece of writing: add it to a corpus")
    check_size(size, MAX_TEXT_BYTES, "the document", "split it")
    if _is_html(start) or suffix in HTML_SUFFIXES:
        return read_html(file.read())
    text = read_text(file)
    if is_subtitles(text):
        return read_subtitles(text)
    return read_markdown(text) if suffix in MARKDOWN_SUFFIXES else Prose(paragraphs_of(text), source=text)


def _is_html(start: bytes) -> bool:
    return bool(HTML_START.match(start.replace(b"\0", b"").decode("ascii", "ignore")))  # in any encoding
