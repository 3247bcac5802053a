"""Markdown, with or without front matter."""

import html
import re
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from factcheck.formats.limits import MAX_MARKDOWN_CHARS
from factcheck.formats.problems import BadFile
from factcheck.formats.prose.piece import Prose

if TYPE_CHECKING:  # slow to import, and few files are Markdown
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

FRONT_MATTER = re.compile(r"---[ \t]*[\r\n]+(\w+:.{0,10000}?)[\r\n](?:---|\.\.\.)[ \t]*[\r\n]", re.DOTALL)
TAG = re.compile(r"<!--.*?(?:-->|$)|<(script|style)\b.*?(?:</\1>|$)|<[^<>]*>", re.DOTALL | re.IGNORECASE)


def read_markdown(text: str) -> Prose:
    if len(text) > MAX_MARKDOWN_CHARS:
        raise BadFile(f"the Markdown is longer than the limit of {MAX_MARKDOWN_CHARS:,} characters: split it")
    about, body = _front_matter(text)
    paragraphs: list[str] = []
    cells: list[str] = []
    tokens = _parser().parse(body)
    for index, token in enumerate(tokens):
        if token.type == "inline":
            opener = tokens[index - 1].tag
            (cells if opener in ("td", "th") else paragraphs).append(_words(token))
            if opener == "h1":
                about.setdefault("title", paragraphs[-1])
        elif token.type == "tr_close":
            paragraphs.append(" | ".join(cells))
            cells.clear()
        elif token.type == "html_block":
            paragraphs.append(" ".join(html.unescape(TAG.sub(" ", token.content)).split()))
    fields = {key: about.get(key) for key in ("title", "url", "publisher", "date")}
    return Prose.described([paragraph for paragraph in paragraphs if paragraph], source=text, **fields)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _front_matter(text: str) -> tuple[dict[str, str], str]:
    if match := FRONT_MATTER.match(text):
        import yaml

        with suppress(yaml.YAMLError, RecursionError):
            if isinstance(about := yaml.load(match[1], yaml.BaseLoader), dict):  # every value stays text
                texts = {key.lower(): value for key, value in about.items() if isinstance(value, str)}
                return texts, text[match.end() :]
    return {}, text


def _words(inline: "Token") -> str:
    kept = (child for child in inline.children or () if child.type not in ("image", "html_inline"))
    return " ".join("".join(" " if child.type.endswith("break") else child.content for child in kept).split())
