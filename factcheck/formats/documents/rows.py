"""Files with a document in each row: FEVER's wiki-pages, WikiExtractor's JSON, SciFact's corpus, and articles."""

import html
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath
from typing import BinaryIO

from factcheck.formats.columns import Columns, Record
from factcheck.formats.dates import DayFirst, parse_date
from factcheck.formats.delimited import find_layout
from factcheck.formats.documents.document import Document, Line
from factcheck.formats.fields import parse_id, parse_name, parse_text, parse_url
from factcheck.formats.jsonl import fingerprint
from factcheck.formats.limits import MAX_NAME_CHARS, MAX_ROW_CHARS
from factcheck.formats.packages import is_workbook
from factcheck.formats.parquet import PARQUET_SIGNATURE
from factcheck.formats.problems import BadRow, Problem, quote
from factcheck.formats.prose import is_formatted
from factcheck.formats.prose.plain import paragraphs_of
from factcheck.formats.records import JSON_START, JSON_SUFFIXES, TABLE_SUFFIXES, head_of, parse_records
from factcheck.formats.text import read_start
from factcheck.nlp.cleaning import clean_text, normalised, unescape

ACCENTED_PAGES_REMEMBERED = 1_000  # files are in order of name, so two spellings of one are close
DOCUMENT_COLUMNS = Columns(
    "text",
    {
        "id": ("doc id", "document id", "article id", "page id", "identifier", "uid", "uuid"),
        "text": (
            *("body", "body text", "full text", "main text", "article text", "article body"),
            *("content", "contents", "article", "abstract", "sentences", "passage"),
        ),
        "paragraphs": (),
        "lines": (),
        "title": ("headline", "heading", "article title"),
        "url": ("link", "article url", "source url", "web url"),
        "publisher": ("outlet", "publication", "source name", "site name", "source", "source domain"),
        "date": (
            *("date published", "published", "published at", "published on", "published date", "publish date"),
            *("publication date", "date publish", "pub date", "timestamp"),
        ),
    },
)


def holds_rows(file: BinaryIO, name: str) -> bool:
    """Whether the file is a table of documents, and not one document."""
    start = read_start(file)
    if start.startswith(PARQUET_SIGNATURE) or is_workbook(file):
        return True
    if is_formatted(file):
        return False
    if PurePath(name).suffix.lower() in JSON_SUFFIXES | TABLE_SUFFIXES:
        return True
    head = head_of(file)  # WikiExtractor's files have no extension
    if not head or JSON_START.match("".join(line for _, line in head)):
        return bool(head)
    layout = find_layout(head[:1], DOCUMENT_COLUMNS)
    return bool(layout and layout.header.known > 1 and layout.header.cells[0].strip())


def read_rows(file: BinaryIO, name: str) -> Iterator[Document | Problem]:
    rows = parse_records(file, name, DOCUMENT_COLUMNS, _document, is_corpus=True)
    return _reunited(row for row in rows if row is not None)


def _reunited(rows: Iterable[Document | Problem]) -> Iterator[Document | Problem]:
    """FEVER spells accents in two ways, so a page can come in two parts. The second must not wipe out the first."""
    recent: dict[str, dict[int, str]] = {}
    for row in rows:
        if isinstance(row, Problem) or not row.lines or row.id.isascii():
            yield row
            continue
        lines, earlier = dict(row.lines), recent.pop(row.id, {})
        recent[row.id] = earlier | lines if earlier.keys().isdisjoint(lines) else lines
        yield replace(row, lines=tuple(sorted(recent[row.id].items())))
        if len(recent) > ACCENTED_PAGES_REMEMBERED:
            del recent[next(iter(recent))]


def _document(record: Record, day_first: DayFirst) -> Document | None:
    """None for the redirects, empty pages and empty abstracts that published corpora are full of."""
    fields = record.fields
    if isinstance(lines := fields.get("lines"), str) and ("\t" in lines or not (lines or fields.get("text"))):
        page = _fever_page(fields.get("id"), lines)
        if page is None and _text(fields.get("text")):
            raise BadRow('the page has text, but its "lines" hold no numbered sentence')
        return page
    title = normalised(parse_name(fields.get("title"), "the title", MAX_ROW_CHARS))[:MAX_NAME_CHARS]
    url = parse_url(fields.get("url"), "the link")
    publisher = fields.get("publisher")
    if isinstance(publisher, Mapping):  # {"name": "The Courier"}
        publisher = publisher.get("name")
    text = fields.get("text") or fields.get("paragraphs")
    if "wikipedia.org/wiki?curid=" in url and isinstance(text, str | None):  # WikiExtractor
        text = html.unescape(text or "").removeprefix(f"{title}\n\n").strip().replace("\n", "\n\n")
        publisher = "Wikipedia"
        if not text:
            return None
    paragraphs, sentences = _content(text, numbered=bool(fields.get("text")))
    if not paragraphs and not sentences:
        if isinstance(fields.get("text"), list):
            return None
        raise BadRow("the text is missing or empty")
    date = parse_date(fields.get("date"), "the date", day_first)
    return Document(
        id=normalised(parse_id(fields.get("id")) or (url if len(url) <= MAX_NAME_CHARS else fingerprint(url)))
        or fingerprint([title, date, paragraphs, sentences]),
        title=title,
        url=url or None,
        publisher=normalised(parse_name(publisher, "the publisher", MAX_NAME_CHARS)) or None,
        date=date,
        paragraphs=paragraphs,
        lines=sentences,
    )


def _content(text: object, numbered: bool) -> tuple[tuple[str, ...], tuple[Line, ...]]:
    """A list under "abstract" or "text" is SciFact's: claims cite its sentences by position."""
    items = [_text(item) for item in (text if isinstance(text, list) else [text])]
    if numbered and isinstance(text, list):
        return (), tuple((number, item) for number, item in enumerate(items) if item)
    return tuple(paragraph for item in items for paragraph in paragraphs_of(item)), ()


def _fever_page(page: object, lines: str) -> Document | None:
    """Each line is its number, the sentence, and then the sentence's links, with tabs between."""
    sentences = []
    for line in _text(lines).split("\n"):
        number, _, rest = line.partition("\t")
        # A few sentences hold a line break; what follows it has no number, and cannot be cited.
        if (sentence := rest.partition("\t")[0].strip()) and number.isdecimal() and len(number) < 10:
            sentences.append((int(number), clean_text(sentence)))
    if not sentences:
        return None
    if not (name := normalised(parse_name(page, "the id", MAX_NAME_CHARS))):
        raise BadRow(f"the page that starts {quote(sentences[0][1])} has no id")
    return Document(name, unescape(name).replace("_", " "), lines=tuple(sentences))


def _text(value: object) -> str:
    return normalised(parse_text(value, "the text", MAX_ROW_CHARS))
