"""PDF files. Each is read in a process of its own: a small file can take any amount of time and memory to draw."""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from factcheck.formats.limits import MAX_PDF_MEMORY_BYTES, MAX_PDF_SECONDS, MAX_TEXT_BYTES, MB
from factcheck.formats.problems import BadFile
from factcheck.formats.prose.piece import Prose
from factcheck.formats.prose.plain import paragraphs_of

READER = Path(__file__).with_name("pdf_process.py")
MARGIN_LINES = 3
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
BROKEN_WORD = re.compile(r"\b(\w++)[\x02\ufffe](\w+)")  # how PDFium marks a hyphen at the end of a line
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\xad\ufffe\uffff\ud800-\udfff]")
FILE_NAME = re.compile(r"^Microsoft Word - |\.\w{3,4}$|^untitled|^about:blank$", re.IGNORECASE)


def read_pdf(content: bytes) -> Prose:
    """It has no date: a PDF records when it was printed, which is not when it was written."""
    command = [sys.executable, "-P", str(READER), str(MAX_PDF_MEMORY_BYTES), str(MAX_TEXT_BYTES)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_PDF_SECONDS, check=True)
    except (subprocess.TimeoutExpired, subprocess.CalledProcessError) as error:
        raise BadFile(
            f"the PDF could not be read within the limits of {MAX_PDF_SECONDS} seconds and "
            f"{MAX_PDF_MEMORY_BYTES // MB:,} MB of memory: split it, or save it as text"
        ) from error
    answer = json.loads(done.stdout)
    if "refusal" in answer:
        raise BadFile(answer["refusal"])
    pages = _without_margins([page.translate(LIGATURES).strip().splitlines() for page in answer["pages"]])
    paragraphs = paragraphs_of(UNPRINTABLE.sub("", _mended("\n".join(line for page in pages for line in page))))
    if not paragraphs:
        raise BadFile("the PDF holds no text, only pictures: put it through text recognition (OCR) first")
    return Prose.described(paragraphs, title=None if FILE_NAME.search(answer["title"]) else answer["title"])


def _without_margins(pages: Sequence[list[str]]) -> Sequence[list[str]]:
    """Running heads and page numbers would land in the middle of a sentence that goes over the page."""
    for edge in (0, -1) * MARGIN_LINES:
        shapes = [re.sub(r"\d+", "0", page[edge].strip()) if page else "" for page in pages]
        counts = Counter(shapes)
        for page, shape in zip(pages, shapes, strict=True):
            if len(page) > 1 and counts[shape] > max(1, len(pages) / 2) and not shape.endswith("."):
                del page[edge]
    return pages


def _mended(text: str) -> str:
    """A word that a line break cut loses its hyphen, unless the document also spells it with one."""
    hyphenated = set(re.findall(r"\b\w++-\w+", text))

    def mend(word: re.Match[str]) -> str:
        keep = f"{word[1]}-{word[2]}" in hyphenated or not (word[1].isalpha() and word[2][0].islower())
        return word[1] + "-" * keep + word[2]

    return BROKEN_WORD.sub(mend, text)
