"""Pages of a list, without counting the list."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import F, Func, Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)
PAGE_SIZE = 50
BOOKMARK = re.compile("(after|before)-([0-9]{1,18})")


class Place(Func):
    """A row's number, for the lists that grow longest to be indexed, sorted and paged by.

    To sort by the number itself, PostgreSQL would rather walk the primary key, past a million rows that do not match.
    """

    template = "%(expressions)s"

    def __init__(self) -> None:
        super().__init__(F("id"))

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, template="(%(expressions)s + 0)")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    previous: str | None  # the value of ?page= that leads there
    next: str | None


def page_of(rows: QuerySet[Stored], request: HttpRequest) -> Page[Stored]:
    """A list in the order of its numbers goes on from the last one shown, so a late page is as quick as the first."""
    order = rows.query.order_by[0]
    if order not in ("id", "-id", "place", "-place"):
        return page_from(lambda offset, limit: list(rows[offset : offset + limit]), request)
    key, bookmark = str(order).lstrip("-"), BOOKMARK.fullmatch(request.GET.get("page", ""))
    goes_back = bool(bookmark and bookmark[1] == "before")
    if bookmark:
        rows = rows.filter(**{f"{key}__{'gt' if (order == key) != goes_back else 'lt'}": int(bookmark[2])})
    found = list((rows.reverse() if goes_back else rows)[: PAGE_SIZE + 1])
    has_more, shown = len(found) > PAGE_SIZE, found[:PAGE_SIZE][:: -1 if goes_back else 1]
    if not shown:
        return Page([], "1" if bookmark else None, None)
    has_previous, has_next = (has_more, True) if goes_back else (bool(bookmark), has_more)
    return Page(shown, f"before-{shown[0].pk}" if has_previous else None, f"after-{shown[-1].pk}" if has_next else None)


def page_from(fetch: Callable[[int, int], list[Row]], request: HttpRequest) -> Page[Row]:
    wanted = request.GET.get("page", "")
    number = max(1, int(wanted)) if wanted.isdecimal() and len(wanted) < 8 else 1
    found = fetch((number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return Page(
        found[:PAGE_SIZE], str(number - 1) if number > 1 else None, str(number + 1) if len(found) > PAGE_SIZE else None
    )
