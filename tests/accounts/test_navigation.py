import re

import pytest
from django.contrib.auth.models import AnonymousUser

from factcheck.accounts.models import User
from factcheck.navigation import Navigation

ROOT = "/p/newsroom/"


def navigation(rf, seat, path=ROOT):
    request = rf.get(path)
    request.seat, request.user = seat, seat.user
    return Navigation(request)


@pytest.mark.parametrize(
    ("roles", "sections"),
    [
        ("reviewer", "Check Publish"),
        ("annotator", "Label"),
        ("practice", "Label"),
        ("reviewer annotator", "Check Publish Label"),
        ("admin", "Check Publish Label Campaign Models Manage"),
    ],
)
def test_each_role_is_offered_the_pages_that_it_may_open(roles, sections, seat_for, browser_of):
    desk = browser_of(seat_for("someone", *roles.split()))
    masthead = desk.get(ROOT, follow=True).text.partition("</header>")[0]
    assert (
        re.findall(r">(\w+)</a>", re.search('aria-label="Sections">.*?</nav>', masthead, re.S)[0]) == sections.split()
    )
    assert ("Ratings and rules" in masthead) == (roles == "admin")
    assert "All accounts" not in masthead
    for address in set(re.findall(r'<a href="(/.*?)"', masthead)):
        assert desk.get(address, follow=True).status_code == 200, address


def test_each_address_marks_its_own_place_with_no_query(rf, admin, django_assert_num_queries):
    places = {
        "claims/7/": "Check: Queue",
        "claims/new/": "Check: Check a claim",
        "claims/7/in-article/decide/": "Check: Articles",
        "claims/7/publication/edit/": "Publish: Fact-checks",
        "publications/rules/": "Publish: Ratings and rules",
        "label/": "Label: Your tasks",
        "label/questions/9/skip/": "Label: Rate questions",
        "label/questions/conflicts/": "Campaign: Conflicts",
        "label/claims/guide/": "Campaign: Set-up",
        "items/9/": "Campaign: Conflicts",
        "campaign/files/3/purge/": "Campaign: Import labels",
        "editor/2/": "Models: Editor",
        "sources/1/remove/": "Manage: Sources",
    }
    with django_assert_num_queries(0):
        found = {path: navigation(rf, admin, ROOT + path) for path in places}
        assert {path: f"{nav.section.name}: {nav.here.name}" for path, nav in found.items()} == places


def test_outside_a_project_only_a_site_admin_is_offered_the_sites_pages(rf):
    request = rf.get("/site/users/")
    for user, last in [(User(is_superuser=True), "Site audit trail"), (AnonymousUser(), "API reference")]:
        request.user = user
        assert (Navigation(request).sections, Navigation(request).personal.links[-1].name) == ([], last)
