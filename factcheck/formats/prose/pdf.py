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
from factcheck.formats.prose.piece import SUPERSCRIPTS, Prose
from factcheck.formats.prose.plain import paragraphs_of

READER = Path(__file__).with_name("pdf_process.py")
MARGIN_LINES = 3
LONGEST_HEAD, NARROWEST_COLUMN = 200, 15  # characters
MOST_UNMAPPED = 0.05  # of a page's characters
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
# PDFium marks a hyphen at the end of a line, but not at the end of a page.
BROKEN_WORD = re.compile(r"\b(\w++)(?:[\x02\ufffe]|-\n(?=[a-z]))(\w+)([^\s\x02\ufffe]* ?)")
FOOTNOTE = re.compile(r"(?<=[\n\x02])([1-9]\d{0,2})\s?(?=[A-Z“]|http)")
FOOTNOTE_MARK = re.compile("[⁰¹²³⁴-⁹]+")
ENDING = re.compile(r"^\w?(ions?|ures?|ents?|ing|ity|ies|ly)$")  # of a word, and seldom one itself
RAISED = re.compile("\uffff(.)")
UNMAPPED = re.compile("[\x03-\x08\x10-\x1f]")
RECOGNISE = "put it through text recognition (OCR) first"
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
    pages = _without_margins([_legible(page).strip().splitlines() for page in answer["pages"]])
    bodies, notes = zip(*(_and_footnotes("\n".join(page)) for page in pages or [[]]), strict=True)
    text = _mended("\n".join(filter(None, bodies)) + "\n\n" + "\n\n".join(notes))
    paragraphs = paragraphs_of(UNPRINTABLE.sub("", text), NARROWEST_COLUMN)
    if not paragraphs:
        raise BadFile(f"the PDF holds no text, only pictures: {RECOGNISE}")
    if scans := answer["scans"]:
        where = f"{len(scans):,} of its {len(pages):,} pages, from page {scans[0]}"
        raise BadFile(f"the PDF has only a picture on {where}: {RECOGNISE}, or leave those pages out")
    return Prose.described(paragraphs, title=None if FILE_NAME.search(answer["title"]) else answer["title"])


def _legible(page: str) -> str:
    """A font that does not say which letters it draws gives control codes for its spaces and digits."""
    if len(UNMAPPED.findall(page)) > max(10, len(page) * MOST_UNMAPPED):
        raise BadFile(f"the PDF's fonts do not say which letters they draw, so its text is garbled: {RECOGNISE}")
    return RAISED.sub(lambda raised: raised[1].translate(SUPERSCRIPTS), page).translate(LIGATURES)


def _without_margins(pages: Sequence[list[str]]) -> Sequence[list[str]]:
    """Running heads and page numbers would land in the middle of a sentence that goes over the page."""
    for edge in (0, -1) * MARGIN_LINES:
        shapes = [_shapes(page[edge].strip(), number) if page else set() for number, page in enumerate(pages)]
        counts = Counter(shape for of_page in shapes for shape in of_page)
        for page, of_page in zip(pages, shapes, strict=True):
            if len(page) > 1 and any(counts[shape] > max(1, len(pages) / 2) for shape in of_page):
                del page[edge]
    return pages


def _shapes(line: str, page: int) -> set[str]:
    """What a running head has in common on every page: all of it, but for one number that counts the pages."""
    if line.endswith(".") or len(line) > LONGEST_HEAD:
        return set()
    numbers = re.finditer(r"\d+", line)
    return {line, *(f"{line[: one.start()]}\0{int(one[0]) - page}{line[one.end() :]}" for one in numbers)}


def _and_footnotes(page: str) -> tuple[str, str]:
    """They too would land in mid-sentence. The first starts with a number that was raised above it."""
    marks = {mark[0]: mark.start() for mark in FOOTNOTE_MARK.finditer(page)}
    for note in FOOTNOTE.finditer(page):
        if marks.get(note[1].translate(SUPERSCRIPTS), len(page)) < note.start():
            return re.sub("\x02$", "-", page[: note.start()].rstrip()), page[note.start() :]
    return page, ""


def _mended(text: str) -> str:
    """A word that a line break cut loses its hyphen, if the rest of the document shows that it was added there."""
    whole = BROKEN_WORD.sub(" ", text).lower()
    hyphenated, words = set(re.findall(r"\b(?=(\w++-\w+))", whole)), set(re.findall(r"\w+", whole))
    # Word and browsers break only at a hyphen that was typed, and "re-signed" is not "resigned".
    adds_hyphens = any(
        (start + end).lower() in words or ENDING.search(end) for start, end, _ in BROKEN_WORD.findall(text)
    )

    def mend(word: re.Match[str]) -> str:
        start, end, rest = word.groups()
        is_compound = not adds_hyphens or ({start.lower(), end} <= words and (start + end).lower() not in words)
        keep = is_compound or f"{start}-{end}".lower() in hyphenated or not (start.isalpha() and end[0].islower())
        # The line still ends here, since its length tells where paragraphs do.
        return start + "-" * keep + end + rest.replace(" ", "\n")

    return BROKEN_WORD.sub(mend, text)
