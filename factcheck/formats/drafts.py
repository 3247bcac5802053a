"""One article to check: a draft, a transcript or a chatbot's answer."""

import datetime
from dataclasses import dataclass
from pathlib import PurePath
from typing import BinaryIO

from factcheck.formats.limits import MAX_NAME_CHARS
from factcheck.formats.prose import read_prose


@dataclass(frozen=True, slots=True)
class Draft:
    title: str
    text: str
    date: datetime.date | None = None  # of publication, where a web page or front matter gives it


def read_draft(file: BinaryIO, name: str) -> Draft:
    """Text and Markdown keep every character. Other formats give their paragraphs, a blank line between each two.

    Nothing is normalised: edits are made by position, and all else must come back as it was. Raises BadFile.
    """
    prose = read_prose(file, name)
    stem = PurePath(name).stem.encode(errors="replace").decode()
    return Draft(prose.title or stem[:MAX_NAME_CHARS], prose.text, prose.date)
