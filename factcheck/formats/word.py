"""Word files out, with corrections as tracked changes that an editor can accept or reject."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Sequence

from lxml import etree

from factcheck.formats.packages import is_package, open_zip
from factcheck.formats.prose.docx import NAMESPACES, Body, Piece
from factcheck.formats.prose.piece import PARAGRAPH_BREAK
from factcheck.formats.tracking import Tracker, run_of
from factcheck.nlp.edits import Edit
from factcheck.nlp.results import Span

LINE_BREAK = re.compile("\r\n?|[\v\f]")
NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

WORD_PART = "word/document.xml"
SCHEMAS = "http://schemas.openxmlformats.org"
CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
LINKS = f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{{}}</Relationships>'
LINK = f'<Relationship Id="{{0}}" Type="{SCHEMAS}/officeDocument/2006/relationships/{{0}}" Target="{{1}}"/>'
EMPTY_FILE = {
    "[Content_Types].xml": f"""<Types xmlns="{SCHEMAS}/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/{WORD_PART}" ContentType="{CONTENT_TYPE}.document.main+xml"/>
        <Override PartName="/word/styles.xml" ContentType="{CONTENT_TYPE}.styles+xml"/></Types>""",
    "_rels/.rels": LINKS.format(LINK.format("officeDocument", WORD_PART)),
    "word/_rels/document.xml.rels": LINKS.format(LINK.format("styles", "styles.xml")),
    "word/styles.xml": f"""<w:styles xmlns:w="{NAMESPACES[0]}"><w:docDefaults><w:rPrDefault><w:rPr>
        <w:rFonts w:ascii="Calibri" w:hAnsi="Calibri"/><w:sz w:val="22"/>
        </w:rPr></w:rPrDefault></w:docDefaults></w:styles>""",
    WORD_PART: f'<w:document xmlns:w="{NAMESPACES[0]}"><w:body/></w:document>',
}


def with_tracked_changes(text: str, edits: Sequence[Edit], author: str, original: bytes | None = None) -> bytes:
    """If `original` is the Word file that `text` was read from, the changes go into it. Otherwise into a new one.

    The edits must not overlap.
    """
    edits = _in_order(edits, len(text))
    is_word = original is not None and is_package(io.BytesIO(original))
    with open_zip(io.BytesIO(original) if original and is_word else _empty_file()) as archive:
        body = Body.of(archive)
        if is_word:
            pieces = _pieces_of(body, text)
        else:
            text, edits = _for_xml(text, edits)
            pieces = _fill(body, text)
        tracker = Tracker(body, pieces, _writable(author))
        for span, replacement in reversed(edits):
            tracker.replace(span, _writable(replacement))
        return _saved(archive, body)


def _in_order(edits: Sequence[Edit], length: int) -> list[Edit]:
    """Edits that touch become one."""
    ordered: list[Edit] = []
    for span, text in sorted(edits):
        if not (ordered[-1].span.end if ordered else 0) <= span.start <= span.end <= length:
            raise ValueError(f"the edit at {span} overlaps another, or lies outside the text")
        if ordered and ordered[-1].span.end == span.start:
            before = ordered.pop()
            span, text = Span(before.span.start, span.end), before.text + text
        ordered.append(Edit(span, text))
    return ordered


def _pieces_of(body: Body, text: str) -> list[Piece]:
    pieces = []
    for paragraph in body.paragraphs():
        pieces += [*paragraph, Piece(body.paragraph_of(paragraph[-1].element), PARAGRAPH_BREAK)]
    if "".join(piece.text for piece in pieces) != text + PARAGRAPH_BREAK:
        raise ValueError("the text is not that of the Word file")
    return pieces


def _writable(text: str) -> str:
    return NOT_IN_XML.sub("", LINE_BREAK.sub("\n", text))


def _for_xml(text: str, edits: Sequence[Edit]) -> tuple[str, list[Edit]]:
    """The text as a Word file can hold it, and the edits moved to match."""
    parts, moved, done, length = [], [], 0, 0
    text = text.replace("\r\n", "\0\n")  # the same length, and one break even if an edit ends between the two
    for span, replacement in edits:
        kept, removed = _writable(text[done : span.start]), _writable(span.of(text))
        start = length + len(kept)
        done, length = span.end, start + len(removed)
        parts += [kept, removed]
        moved.append(Edit(Span(start, length), replacement))
    return "".join(parts) + _writable(text[done:]), _in_order(moved, length)


def _fill(body: Body, text: str) -> list[Piece]:
    """A paragraph for each line, as when Word opens a text file."""
    pieces = []
    for line in text.split("\n"):
        paragraph = etree.SubElement(body.root[0], body.tag("p"))
        directions = (direction for direction in map(unicodedata.bidirectional, line) if direction in ("L", "R", "AL"))
        if next(directions, "L") != "L":
            etree.SubElement(etree.SubElement(paragraph, body.tag("pPr")), body.tag("bidi"))
        if line:
            paragraph.append(run := run_of(body, line))
            pieces += [Piece(child, child.text or "\t") for child in run]
        pieces.append(Piece(paragraph, "\n"))
    return pieces


def _empty_file() -> io.BytesIO:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in EMPTY_FILE.items():
            archive.writestr(name, xml)
    return file


def _saved(archive: zipfile.ZipFile, body: Body) -> bytes:
    """Every other part is copied byte for byte."""
    xml = etree.tostring(body.root.getroottree(), encoding="UTF-8", xml_declaration=True, standalone=True)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for entry in archive.infolist():
            content = xml if entry.filename == body.part else archive.read(entry)
            copy.writestr(zipfile.ZipInfo(entry.filename, entry.date_time), content, entry.compress_type)
    return file.getvalue()
