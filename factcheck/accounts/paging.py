"""Pages of a list, without counting the list."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest

Row = TypeVar("Row")
Stored = TypeVar("Stored", bound=Model)
PAGE_SIZE = 50


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    previous: int | None
    next: int | None


def page_of(rows: QuerySet[Stored], request: HttpRequest) -> Page[Stored]:
    return page_from(lambda offset, limit: list(rows[offset : offset + limit]), request)


def page_from(fetch: Callable[[int, int], list[Row]], request: HttpRequest) -> Page[Row]:
    wanted = request.GET.get("page", "")
    number = max(1, int(wanted)) if wanted.isdecimal() and len(wanted) < 8 else 1
    found = fetch((number - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    return Page(found[:PAGE_SIZE], number - 1 or None, number + 1 if len(found) > PAGE_SIZE else None)
