"""How passages are laid out in tantivy."""

import datetime
import json
from hashlib import blake2b
from pathlib import Path

import tantivy

from factcheck.nlp.inputs import Passage

UNDATED = 0  # before every real day, so that no date limit leaves it out
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode

SCHEMA = (
    tantivy.SchemaBuilder()
    # Text arrives as terms, so that every language is stemmed by the same library.
    .add_text_field("words", tokenizer_name="whitespace")  # of the title and the text
    .add_text_field("subject", tokenizer_name="raw", index_option="basic")  # of the title, as one term
    .add_integer_field("page", indexed=True)  # these three are digests
    .add_integer_field("key", indexed=True, fast=True)  # of the passage; it names the passage's vector
    .add_integer_field("content", indexed=True)  # of the whole document; only its first passage has one
    .add_integer_field("added", fast=True)  # likewise; it orders the documents
    .add_integer_field("day", fast=True)
    .add_text_field("heading", tokenizer_name="whitespace", index_option="basic")  # finds a document in the list
    .add_bytes_field("record", stored=True)
    .build()
)
EVERY_DOCUMENT = "*"  # a term in each heading


def open_index(folder: Path) -> tantivy.Index | None:
    if not (folder / "meta.json").exists():
        return None
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    return index


def digest(content: bytes) -> int:
    return int.from_bytes(blake2b(content, digest_size=8).digest(), signed=True)


def page_digest(page: str) -> int:
    return digest(page.encode(errors="replace"))


def day_of(date: datetime.date | None) -> int:
    return date.toordinal() if date else UNDATED


def pack(p: Passage) -> bytes:
    return _encode([p.text, p.title, p.page, p.line, p.url, p.publisher, day_of(p.date)]).encode()


def unpack(document: tantivy.Document) -> Passage:
    text, title, page, line, url, publisher, day = json.loads(document["record"][0])
    return Passage(text, title, page, line, url, publisher, datetime.date.fromordinal(day) if day else None)
