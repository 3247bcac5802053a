"""The Atom feed of a project's public pages."""

import re
from collections.abc import Iterable

from django.template.loader import render_to_string
from django.utils.feedgenerator import Atom1Feed

from publishing.editions import Edition, Publisher, Withdrawn

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def atom(publisher: Publisher, entries: Iterable[Edition | Withdrawn]) -> Atom1Feed:
    """A withdrawn page keeps its entry, emptied, so that readers replace the copy that they hold."""
    name = _fit(publisher.name)
    feed = Atom1Feed(f"{name}: fact-checks", publisher.url, "", author_name=name, feed_url=publisher.feed_url)
    for entry in entries:
        is_live = isinstance(entry, Edition)
        feed.add_item(
            title=_fit(entry.title) if isinstance(entry, Edition) else "Withdrawn fact-check",
            link=entry.url,
            description=_fit(render_to_string("publishing/entry.html", {"edition" if is_live else "withdrawn": entry})),
            unique_id=entry.url,
            pubdate=entry.published_at,
            updateddate=entry.changed_at,
        )
    return feed


def _fit(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)
