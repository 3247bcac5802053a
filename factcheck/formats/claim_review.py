"""Finds schema.org's ClaimReview in JSON-LD, however it is wrapped: a list, a @graph, a DataFeed, one a line."""

import html
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

Node = dict[str, Any]

MOST_VALUES = 20  # of one property; references could otherwise multiply at each step


def find_reviews(value: object) -> list[dict[str, object]]:
    """The fact-checks in one JSON value, each as a flat row."""
    nodes = list(_nodes(value))
    graph = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and not _is_reference(node)}
    return [row for node in nodes for row in _reviews(node, graph)]


def _nodes(value: object) -> Iterator[Node]:
    """Every object, in the order of the file, with keys such as "schema:name" shortened."""
    stack = [value]
    while stack:
        if isinstance(item := stack.pop(), list):
            stack += reversed(item)
        elif isinstance(item, dict):
            for key in [key for key in item if ":" in key]:
                item[_short(key)] = item.pop(key)
            yield item
            stack += reversed([member for key, member in item.items() if key != "@context"])


def _reviews(node: Node, graph: Mapping[str, Node]) -> Iterator[dict[str, object]]:
    def get(*path: str, start: object = node) -> str:
        return _text(_follow([start], path, graph))

    if _is_review(node):
        score, best = get("reviewRating", "ratingValue"), get("reviewRating", "bestRating")
        authors = _follow([node], ["author"], graph)
        organisations = [author for author in authors if _short(get("@type", start=author)) != "Person"]
        yield {
            "claim": html.unescape(get("claimReviewed") or get("itemReviewed", "text")),
            "rating": html.unescape(
                get("reviewRating", "alternateName")
                or get("reviewRating")
                or (f"{score} out of {best}" if score and best else score)
            ),
            "title": html.unescape(get("headline") or get("name")),
            "url": get("url") or get("mainEntityOfPage", "url"),
            "publisher": html.unescape(_text(organisations) or get("publisher") or get("author")),
            "date": get("datePublished"),
            "speaker": html.unescape(get("itemReviewed", "author")),
        }
    elif "text" in node:  # an answer of Google's Fact Check Tools
        for review in _each(node.get("claimReview")):
            yield {
                "claim": get("text"),
                "rating": get("textualRating", start=review),
                "title": get("title", start=review),
                "url": get("url", start=review),
                "publisher": get("publisher", start=review) or get("publisher", "site", start=review),
                "date": get("reviewDate", start=review),
                "speaker": get("claimant"),
            }


def _is_review(node: Node) -> bool:
    if any(isinstance(kind, str) and _short(kind) == "ClaimReview" for kind in _each(node.get("@type"))):
        return not _is_reference(node)
    return "claimReviewed" in node and isinstance(node.get("reviewRating"), dict)


def _is_reference(node: Node) -> bool:
    return "@id" in node and node.keys() <= {"@id", "@type"}


def _follow(values: list[object], path: Iterable[str], graph: Mapping[str, Node]) -> list[object]:
    """Any value may be a list, and any object only a reference to another in the graph."""
    for key in path:
        members = (member for value in values if isinstance(value, dict) for member in _each(value.get(key)))
        values = [_resolved(member, graph) for member in islice(members, MOST_VALUES)]
    return values


def _resolved(value: object, graph: Mapping[str, Node]) -> object:
    if isinstance(value, dict) and _is_reference(value) and isinstance(name := value["@id"], str):
        return graph.get(name, value)
    return value


def _text(values: Iterable[object]) -> str:
    """The first that says something. An object is known by its name."""
    for value in values:
        for _ in range(2):  # {"name": {"@value": "..."}}
            if isinstance(value, dict):
                value = next(iter(_each(value.get("@value", value.get("name")))), None)
        if isinstance(value, str | int | float) and str(value).strip():
            return str(value)
    return ""


def _each(value: object) -> list[object]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _short(name: str) -> str:
    return name.rpartition("/")[2].rpartition(":")[2]
