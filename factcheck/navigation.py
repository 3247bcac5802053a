"""The map of the site: its sections, their pages, and who is shown each. It makes no query."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import resolve, reverse

from annotation.models import Task
from correction.models import Trainable
from factcheck.accounts.access import Seat, rule_of
from factcheck.accounts.models import Role


class Page(NamedTuple):
    name: str
    route: str
    arguments: tuple[str, ...] = ()  # after the project's
    key: str = ""
    also: str = ""  # a pattern for the addresses that belong to it, besides those below its own


IN_PROJECT = {
    "Check": [
        Page("Queue", "queue", key="q"),
        Page("Check a claim", "paste", key="n"),
        Page("Articles", "articles", key="A", also=r"claims/\d+/in-article/"),
        Page("Search", "search", key="S"),
        Page("Import claims", "uploads", key="i"),
        Page("Earlier fact-checks", "factchecks"),
    ],
    "Publish": [
        Page("Fact-checks", "publications", key="F", also=r"claims/\d+/publication/"),
        Page("Ratings and rules", "outlet"),
    ],
    "Label": [
        Page("Your tasks", "labelling", key="l"),
        *(Page(task.label, "task", (task.value,)) for task in Task),
    ],
    "Campaign": [
        Page("Dashboard", "dashboard", key="L"),
        Page("Set-up", "campaign", also=r"label/\w+/guide/"),
        Page("Conflicts", "conflicts", (Task.CLAIM.value,), also=r"label/\w+/conflicts/|items/"),
        Page("Agreement", "agreement", (Task.CLAIM.value,), also=r"label/\w+/agreement/"),
        Page("Import labels", "label-files"),
        Page("Export a dataset", "exports", also="snapshots/"),
    ],
    "Models": [
        Page("Verifier", "model", (Trainable.VERIFIER.value,), key="M"),
        Page("Editor", "model", (Trainable.EDITOR.value,)),
        Page("Question classifier", "model", (Trainable.CLASSIFIER.value,)),
        Page("Question analysis", "analysis"),
        Page("Evaluation", "evaluation"),
    ],
    "Manage": [
        Page("People", "people", key="O", also="invitations/"),
        Page("Sources", "sources"),
        Page("Jobs", "operations", also="purge/"),
        Page("Audit trail", "audit"),
    ],
}
PERSONAL = [
    Page("Projects", "projects"),
    Page("Your account", "account"),
    Page("API reference", "api-docs"),
    Page("All accounts", "users"),
    Page("Site audit trail", "site-audit"),
]


class Link(NamedTuple):
    name: str
    url: str
    key: str
    rule: str | None  # that of its view, so that the menu cannot offer what the page would refuse
    covers: re.Pattern[str]


class Section(NamedTuple):
    name: str
    links: Sequence[Link]


@lru_cache(maxsize=256)
def _sections(slug: str | None) -> Sequence[Section]:
    project = [slug] if slug else []
    root = re.escape(reverse("project" if slug else "home", args=project))

    def link(page: Page) -> Link:
        url = reverse(page.route, args=[*project, *page.arguments])
        covers = f"{root}(?:{page.also})|" * bool(page.also) + re.escape(url)
        return Link(page.name, url, page.key, rule_of(resolve(url).func), re.compile(covers))

    return [
        Section(name, list(map(link, pages))) for name, pages in (IN_PROJECT if slug else {"You": PERSONAL}).items()
    ]


def _open_to(sections: Sequence[Section], admits: Callable[[str | None], bool]) -> Iterator[Section]:
    for name, links in sections:
        if allowed := [link for link in links if admits(link.rule)]:
            yield Section(name, allowed)


class Navigation:
    """Worked out only if a template asks: most responses are fragments, with no masthead."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @cached_property
    def sections(self) -> list[Section]:
        seat: Seat | None = getattr(self._request, "seat", None)
        return list(_open_to(_sections(seat.project.slug), lambda rule: seat.holds(Role(str(rule))))) if seat else []

    @cached_property
    def personal(self) -> Section:
        is_site_admin = self._request.user.is_superuser
        return next(_open_to(_sections(None), lambda rule: rule != "site admin" or is_site_admin))

    @cached_property
    def here(self) -> Link | None:
        """The page whose pattern covers most of the address."""
        links = [link for section in self.sections or [self.personal] for link in section.links]
        covered = {link: match.end() for link in links if (match := link.covers.match(self._request.path))}
        return max(covered, key=covered.__getitem__, default=None)

    @cached_property
    def section(self) -> Section | None:
        return next((section for section in self.sections or [self.personal] if self.here in section.links), None)


def context(request: HttpRequest) -> dict[str, object]:
    seat: Seat | None = getattr(request, "seat", None)
    return {"nav": Navigation(request), "slug": seat and seat.project.slug}
