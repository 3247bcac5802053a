"""In an explanation, "[2]" cites the second source."""

import re
from collections.abc import Iterable, Mapping

MARKER = re.compile(r" ?\[([0-9]{1,3})\]")


def numbers(text: str) -> set[int]:
    return set(map(int, MARKER.findall(text)))


def citing(text: str, sources: Iterable[int]) -> str:
    return text + "".join(f" [{number}]" for number in sources)


def renumbered(text: str, new: Mapping[int, int]) -> str:
    """A marker that has no new number goes."""
    return MARKER.sub(lambda match: f" [{new[int(match[1])]}]" if int(match[1]) in new else "", text)


def plain(text: str) -> str:
    return renumbered(text, {})


def pieces(text: str) -> list[tuple[str, str]]:
    """Each stretch of text with the number that follows it, if any."""
    parts = [*MARKER.split(text), ""]
    return list(zip(parts[::2], parts[1::2], strict=True))
