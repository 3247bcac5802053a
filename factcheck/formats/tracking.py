"""Tracked changes in the XML of a Word file. A run is cut where a change starts or ends; its formatting is copied."""

import datetime
import re
from bisect import bisect_right
from collections.abc import Sequence
from copy import deepcopy
from itertools import accumulate, count

from lxml import etree

from factcheck.formats.prose.docx import Body, Element, Piece
from factcheck.nlp.results import Span

XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
FIRST_ID = 900_000  # far above those of the changes in footnotes and headers, which share the numbers


def run_of(body: Body, text: str) -> Element:
    run = etree.Element(body.tag("r"))
    for part in filter(None, re.split("([\t\n])", text)):
        child = etree.SubElement(run, body.tag({"\t": "tab", "\n": "br"}.get(part, "t")))
        if child.tag == body.tag("t"):
            _write(child, part)
    return run


class Tracker:
    """`pieces` spell the text, with a piece for the end of each paragraph.

    Make the changes from the last to the first: a cut leaves the start of a piece in its element, so that the
    pieces before a change stay true.
    """

    def __init__(self, body: Body, pieces: Sequence[Piece], author: str) -> None:
        self.body, self.tag, self.pieces = body, body.tag, pieces
        self.starts = [0, *accumulate(len(piece.text) for piece in pieces)]
        self.author = author
        self.now = datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        taken = {element.get(self.tag("id")) for element in body.root.iter(etree.Element)}
        self.ids = (number for number in map(str, count(FIRST_ID)) if number not in taken)

    def replace(self, span: Span, text: str) -> None:
        runs = self._delete(span) if span.start < span.end else []
        if not text:
            return
        if runs:
            # As in Word, new text looks like the first that it replaces; but a link's look stays inside the link.
            same_place = _parent(_parent(runs[0])) is _parent(_parent(runs[-1]))
            self._insert(text, beside=runs[-1], like=runs[0 if same_place else -1])
        else:
            self._insert_at(span.start, text)

    def _delete(self, span: Span) -> list[Element]:
        runs = []
        for index in range(self._index(span.end - 1), self._index(span.start) - 1, -1):
            element, text = self.pieces[index]
            start, end = max(span.start - self.starts[index], 0), min(span.end - self.starts[index], len(text))
            if self._is_text(index):
                runs.append(self._strike(self._isolate(element, start, end)))
            elif end - start == len(text):
                self._join(element, self.body.paragraph_of(self.pieces[index + 1].element))
        return runs[::-1]

    def _strike(self, run: Element) -> Element:
        for child in run.iterchildren(self.tag("t")):
            child.tag = self.tag("delText")
        run.addprevious(deletion := self._change("del"))
        deletion.append(run)
        return run

    def _join(self, first: Element, last: Element) -> None:
        """Delete the breaks between two paragraphs. The border of a cell or a text box cannot be deleted, and stays."""
        paragraphs = [first]
        for sibling in first.itersiblings(self.tag("p"), self.tag("tbl"), self.tag("sdt")):
            if sibling is last:
                for paragraph in paragraphs:
                    self._strike_break(paragraph)
            if sibling is last or sibling.tag != first.tag:
                return
            paragraphs.append(sibling)

    def _strike_break(self, paragraph: Element) -> None:
        if (properties := paragraph.find(self.tag("pPr"))) is None:
            paragraph.insert(0, properties := etree.Element(self.tag("pPr")))
        if (mark := properties.find(self.tag("rPr"))) is None:
            later = list(properties.iterchildren(self.tag("sectPr"), self.tag("pPrChange")))  # the schema's order
            properties.insert(len(properties) - len(later), mark := etree.Element(self.tag("rPr")))
        if mark.find(self.tag("del")) is None:
            mark.insert(len(mark.findall(self.tag("ins"))), self._change("del"))

    def _insert_at(self, position: int, text: str) -> None:
        before, after = self._index(position - 1), self._index(position)
        follows_text = position > 0 and self._is_text(before)
        # Words added at the end of a link are no part of it.
        if follows_text and not (self._is_text(after) and self._in_link(before) and not self._in_link(after)):
            run = self._isolate(self.pieces[before].element, 0, position - self.starts[before])
            self._insert(text, beside=run, like=run)
        elif self._is_text(after):
            run = self._start_run_at(self.pieces[after].element)
            self._insert(text, beside=run, like=run, before=True)
        else:
            self.pieces[after].element.append(self._insertion(text, None))

    def _insert(self, text: str, *, beside: Element, like: Element, before: bool = False) -> None:
        insertion = self._insertion(text, like.find(self.tag("rPr")))
        # Changes do not nest, so one that is already there is cut in two.
        while (parent := _parent(beside)).tag in (self.tag("ins"), self.tag("del"), self.tag("moveTo")):
            if before:
                beside = self._cut(beside) if beside.getprevious() is not None else parent
            else:
                if (following := beside.getnext()) is not None:
                    self._cut(following)
                beside = parent
        if before:
            beside.addprevious(insertion)
        else:
            beside.addnext(insertion)

    def _insertion(self, text: str, formatting: Element | None) -> Element:
        run = run_of(self.body, text)
        if formatting is not None:
            run.insert(0, formatting := deepcopy(formatting))
            etree.strip_elements(formatting, self.tag("rPrChange"))  # someone else's change is not made again
        (insertion := self._change("ins")).append(run)
        return insertion

    def _isolate(self, element: Element, start: int, end: int) -> Element:
        """The run that, after cutting, holds these characters of the element and nothing else."""
        if etree.QName(element).localname == "t":  # an equation's too
            text = element.text or ""
            if end < len(text):
                element.addnext(_write(etree.Element(element.tag), text[end:]))
            _write(element, text[: start or end])
            if start:
                element.addnext(middle := _write(etree.Element(element.tag), text[start:end]))
                element = middle
        if (following := element.getnext()) is not None and not _is_equation(element):
            self._cut(following)
        return self._start_run_at(element)

    def _start_run_at(self, element: Element) -> Element:
        if _is_equation(element):
            return element
        previous = element.getprevious()
        return _parent(element) if previous is None or previous.tag == self.tag("rPr") else self._cut(element)

    def _cut(self, child: Element) -> Element:
        """Move a child, and those after it, to a twin of their parent."""
        parent = _parent(child)
        twin = etree.Element(parent.tag, dict(parent.attrib))
        if (formatting := parent.find(self.tag("rPr"))) is not None:
            twin.append(deepcopy(formatting))
        for element in twin.iter(etree.Element):
            if self.tag("id") in element.attrib:
                element.set(self.tag("id"), next(self.ids))
        parent.addnext(twin)
        twin.extend([child, *child.itersiblings()])
        return twin

    def _change(self, kind: str) -> Element:
        about = {"id": next(self.ids), "author": self.author, "date": self.now}
        return etree.Element(self.tag(kind), {self.tag(name): value for name, value in about.items()})

    def _index(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def _is_text(self, index: int) -> bool:
        return self.pieces[index].element.tag != self.tag("p")

    def _in_link(self, index: int) -> bool:
        return next(self.pieces[index].element.iterancestors(self.tag("hyperlink")), None) is not None


def _write(element: Element, text: str) -> Element:
    element.text = text
    element.set(XML_SPACE, "preserve")
    return element


def _is_equation(element: Element) -> bool:
    """One that could not be read is a piece by itself, in no run."""
    return etree.QName(element).localname == "oMath"


def _parent(element: Element) -> Element:
    return next(element.iterancestors())
