"""Word files (.docx): their text, and where in the file each character of it stands."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from typing import BinaryIO, NamedTuple, Self

from lxml import etree

from factcheck.formats.limits import MAX_WORD_BYTES, MAX_WORD_XML_BYTES, check_size
from factcheck.formats.packages import USUAL_PACKING, ZIP_DAMAGE, open_zip
from factcheck.formats.problems import BadFile
from factcheck.formats.prose.piece import PARAGRAPH_BREAK, SUPERSCRIPTS, Prose

Element = etree._Element

NAMESPACES = (
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "http://purl.oclc.org/ooxml/wordprocessingml/main",  # "Strict Open XML"
)
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011"}
# Tracked deletions, pronunciation guides, and the second copy of each text box that is kept for old programs.
UNREAD = {"del", "moveFrom", "rt", "Fallback"}
# The Symbol font's signs that change what a number means.
SYMBOLS = dict(
    zip(["2B", "2D", "3C", "3D", "3E", "25", "B0", "B1", "B4", "A3", "B3", "BB", "6D"], "+−<=>%°±×≤≥≈μ", strict=True)
)
UNREADABLE = "\ufffd"
NOT_WORD = "the file is damaged or is not a Word document: save it as .docx"


class Piece(NamedTuple):
    """A child of a run, and the characters that it stands for."""

    element: Element
    text: str


@dataclass(frozen=True)
class Body:
    """The main part of a Word file. Its text reads as if the tracked changes that it has were accepted."""

    part: str
    root: Element

    @classmethod
    def of(cls, archive: zipfile.ZipFile) -> Self:
        unpacked = sum(entry.file_size for entry in archive.infolist())  # zipfile reads no more than is declared
        check_size(unpacked, MAX_WORD_BYTES, "unpacked, the Word file", "split it")
        if any(entry.compress_type not in USUAL_PACKING for entry in archive.infolist()):
            raise BadFile(NOT_WORD)
        for link in _parse(archive, "_rels/.rels"):
            if link.get("Type", "").endswith("/officeDocument"):
                part = link.get("Target", "").lstrip("/")
                if etree.QName(root := _parse(archive, part)).namespace in NAMESPACES:
                    return cls(part, root)
        raise BadFile(NOT_WORD)

    def tag(self, name: str) -> str:
        return str(self.root.tag).removesuffix("document") + name

    def paragraphs(self) -> list[list[Piece]]:
        """Those that have text, in order. A text box follows the paragraph that it is anchored in."""
        found: list[list[Piece]] = [[]]
        self._collect(self.root, found[0], found)
        return [pieces for pieces in found if pieces]

    def paragraph_of(self, element: Element) -> Element:
        return element if element.tag == self.tag("p") else next(element.iterancestors(self.tag("p")), self.root)

    def _collect(self, parent: Element, pieces: list[Piece], found: list[list[Piece]]) -> None:
        is_run, is_raised = str(parent.tag).endswith("}r"), False  # an equation has runs of its own
        unfinished: list[Piece] | None = None  # a paragraph whose break has been deleted goes on in the next
        for child in parent.iterchildren(etree.Element):
            name = str(child.tag).rpartition("}")[2]
            if name in UNREAD or name.endswith("Pr"):
                if is_run and self._hides(child):
                    return
                is_raised |= is_run and self._raises(child)
            elif name == "altChunk":
                raise BadFile("another program left some of the file's text unconverted: open it in Word and save it")
            elif name == "oMath" and child.xpath("*/*[local-name() = 'e' or local-name() = 'num']"):
                pieces.append(Piece(child, UNREADABLE))  # a third is not 13
            elif is_run and name == "sym" and child.get(self.tag("font")) == "Symbol":
                pieces.append(Piece(child, SYMBOLS.get(child.get(self.tag("char"), "")[-2:].upper(), UNREADABLE)))
            elif child.tag == self.tag("p"):
                paragraph = [] if unfinished is None else unfinished
                if unfinished is None:
                    found.append(paragraph)
                self._collect(child, paragraph, found)
                unfinished = paragraph if self._runs_on(child) else None
            elif is_run and (text := child.text if name == "t" else CHARACTERS.get(name)):
                pieces.append(Piece(child, text.translate(SUPERSCRIPTS) if is_raised else text))
            else:
                self._collect(child, pieces, found)

    def _runs_on(self, paragraph: Element) -> bool:
        deleted = paragraph.find(f"{self.tag('pPr')}/{self.tag('rPr')}/{self.tag('del')}") is not None
        return deleted and getattr(paragraph.getnext(), "tag", None) != self.tag("tbl")

    def _raises(self, properties: Element) -> bool:
        return any(
            mark.get(self.tag("val")) == "superscript" for mark in properties.iterchildren(self.tag("vertAlign"))
        )

    def _hides(self, properties: Element) -> bool:
        """Words that were struck out by hand are as good as deleted."""
        hiding = properties.iterchildren(*map(self.tag, ("vanish", "strike", "dstrike")))
        return any(mark.get(self.tag("val")) not in ("0", "false", "off") for mark in hiding)


def text_of(paragraph: list[Piece]) -> str:
    return "".join(piece.text for piece in paragraph)


def read_docx(file: BinaryIO) -> Prose:
    with open_zip(file) as archive:
        body = Body.of(archive)
        with _refusing_damage():
            if archive.testzip():  # found now, and not when the corrected file is wanted
                raise BadFile(NOT_WORD)
    paragraphs = body.paragraphs()
    texts = list(map(text_of, paragraphs))
    return Prose.described(
        list(_with_whole_rows(body, paragraphs)),
        title=texts[0] if texts and _is_title(body, paragraphs[0]) else None,
        source=PARAGRAPH_BREAK.join(texts),
    )


def _with_whole_rows(body: Body, paragraphs: list[list[Piece]]) -> Iterator[str]:
    """A figure says nothing without the rest of its row. A table that only lays paragraphs out is not joined."""
    for row, group in groupby(paragraphs, lambda pieces: next(pieces[0].element.iterancestors(body.tag("tr")), None)):
        texts = [text for pieces in group if (text := " ".join(text_of(pieces).split()))]
        is_data = row is not None and 1 < len(texts) <= len(row.findall(body.tag("tc")))
        yield from [" | ".join(texts)] if is_data else texts


def _is_title(body: Body, paragraph: list[Piece]) -> bool:
    """The file's own title property is not trusted: it is often a template's."""
    style = body.paragraph_of(paragraph[0].element).find(f"{body.tag('pPr')}/{body.tag('pStyle')}")
    return style is not None and style.get(body.tag("val")) in ("Title", "Heading1")


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except (*ZIP_DAMAGE, KeyError, etree.XMLSyntaxError) as error:
        raise BadFile(NOT_WORD) from error


def _parse(archive: zipfile.ZipFile, part: str) -> Element:
    with _refusing_damage():
        check_size(archive.getinfo(part).file_size, MAX_WORD_XML_BYTES, "unpacked, the Word file's text", "split it")
        with archive.open(part) as xml:
            tree = etree.parse(xml, etree.XMLParser(resolve_entities=False))
    if tree.docinfo.doctype:  # Word never writes one, and it could declare entities
        raise BadFile(NOT_WORD)
    return tree.getroot()
