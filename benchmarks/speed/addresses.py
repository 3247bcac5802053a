"""Every page and list of the site, with a thing of each kind to put in its address."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from typing import Any
from urllib.parse import quote

from django.urls import URLResolver, get_resolver

from annotation.labelling.statistics import LISTS
from annotation.models import Rules, Task
from annotation.tasks import WORK
from benchmarks.speed.samples import WORDS
from correction import versions
from factcheck.accounts.access import Seat
from factcheck.accounts.models import Project
from factcheck.claims.queue import STATUSES
from factcheck.evidence import corpora, searches
from factcheck.jobs.models import Job

# Downloads, and addresses that need a secret or another site.
NOT_PAGES = """export export-questions export-claimreview dataset snapshot version-snapshot article-text article-word
    sso sso-callback join set-password api-not-found"""
DASHBOARDS = re.compile("/(dashboard|agreement|analysis|acceptance|evaluation)/")
SCORES = {"macro_f1": 0.5, "accuracy": 0.5, "confusion": [[1, 1], [1, 1]]}
REPORT = {
    "scores": dict.fromkeys(["default", "logistic_regression", "random_forest"], SCORES),
    **{"rival": SCORES, "sources": {}, "importances": {}, "trained_on": 4, "held_out": 4},
}
SEARCHES = ["the", "said", WORDS[30], WORDS[150], WORDS[1_000], f"the+{WORDS[30]}", "7007", "nowhere", "the+nowhere"]
SEARCHES += ["大桥", "2019年"]


def things(admin: Seat) -> dict[str, object]:
    """By the word that comes before it in an address."""
    project, corpus = admin.project, corpora.create(admin.project, name="empty", by=None)
    published, held = project.publications.earliest("pk"), WORK[Task.CLAIM].next_for(admin, Rules.of(project.pk))
    search = searches.start(admin, query="said", before=None)
    evaluation = project.evaluations.create(job=published.claim.job, source="claims.jsonl")
    return {
        "claims": published.pk,
        "key": published.key,
        "label": held and held.item_id,
        "items": project.items.filter(task=Task.CLAIM).earliest("pk").pk,
        "uploads": project.uploads.earliest("pk").pk,
        "articles": project.articles.earliest("pk").pk,
        "factchecks": project.factcheck_files.create(name="checks.jsonl").pk,
        "files": project.label_files.create(name="labels.jsonl").pk,
        "classifier": versions.add(project, "classifier", weights=b"", snapshot=b"", report=REPORT).number,
        "evaluation": evaluation.pk,
        **dict.fromkeys(["sources", "corpora"], corpus.pk),
        **dict.fromkeys(["search", "searches"], search.pk),
    }


def of_every_page(project: Project, known: dict[str, object]) -> Iterator[str]:
    """Some take only a POST."""
    for name, route in _routes(get_resolver().url_patterns):
        if name not in NOT_PAGES.split():
            route = f"/{route}".replace("<slug:project>", project.slug).replace("<model:model>", "classifier")
            route = re.sub(r"(?<=<slug:task>/)<int:item>", str(known["label"]), route).replace(
                "<slug:key>", str(known["key"])
            )
            route = re.sub(r"(\w+)/<int:\w+>", lambda found: f"{found[1]}/{known.get(found[1], 1)}", route)
            route += "?format=fever" * (name == "dataset-preview")
            tasks = [Task.CLAIM] if name == "more-passages" else [Task.CLAIM, Task.QUESTION]
            yield from dict.fromkeys(route.replace("<slug:task>", task) for task in tasks)


def of_long_lists(project: Project, admin: Seat) -> Iterator[str]:
    """With their filters, searches and late pages."""
    pages, api = f"/p/{project.slug}", f"/api/v1/projects/{project.slug}"
    upload, claims = project.uploads.earliest("pk").pk, project.claims.values_list("pk", flat=True)
    filters = [
        *(f"status={status}" for status in STATUSES),
        *("mine=true", f"owner={admin.user.pk}", f"upload={upload}", f"upload={upload}&status=failed"),
        *("verdict=REFUTES", "has_correction=true", "status=to_review&verdict=SUPPORTS&has_correction=true"),
        *(f"q={words}" for words in SEARCHES),
        *("status=to_review&q=the", "status=failed&q=said", "mine=true&q=the"),
    ]
    yield from (f"{root}/claims/?{query}" for root in (pages, api) for query in filters)
    yield from (f"{pages}/claims/?{query}page=after-{claims.earliest('pk') + 99}" for query in ("status=&", "q=said&"))
    yield from (f"{api}/claims/?{query}cursor={_after(claims.latest('pk') - 999)}" for query in ("", "q=said&"))
    yield from (f"{api}/jobs/?state={state}" for state in Job.State.values)
    yield from (
        f"{api}/jobs/?cursor={_after(project.jobs.latest('pk').pk - 999)}",
        f"{api}/jobs/",
        f"{api}/operations/",
    )
    yield from (f"{pages}/uploads/{upload}/", f"{pages}/jobs/", f"{pages}/claims/{claims.latest('pk')}/")
    if project.items.exists():
        yield from (f"{api}/label/claims/items/?state={state}" for state in LISTS)
        yield from (f"{pages}/label/claims/conflicts/?state={state}" for state in ("agreed", "flagged", "gold"))
        yield from (f"{pages}/{path}/?page=after-999" for path in ("audit", "articles", "jobs", "publications"))
        yield from (f"{pages}/publications/?view={view}" for view in ("drafts", "published", "withdrawn"))


def _after(number: int) -> str:
    return quote(b64encode(f"p={number}".encode()))


def _routes(patterns: Iterable[Any], start: str = "") -> Iterator[tuple[str, str]]:
    for entry in patterns:
        if isinstance(entry, URLResolver):
            yield from _routes(entry.url_patterns, f"{start}{entry.pattern}")
        else:
            yield entry.name, f"{start}{entry.pattern}"
