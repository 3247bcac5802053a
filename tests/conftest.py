from itertools import count

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from rest_framework.test import APIClient

from factcheck.accounts import tokens
from factcheck.accounts.access import take_seat
from factcheck.accounts.models import Membership, User
from factcheck.accounts.projects import create_project
from factcheck.claims import intake
from factcheck.formats.claims import parse_claim
from factcheck.formats.passages import passage_record
from tests.support import CLAIM, PASSWORD, SOURCE, finish_check


def pytest_collection_modifyitems(items):
    """The second pass, on PostgreSQL, repeats every test that uses the test database."""
    if connection.vendor == "postgresql":
        items[:] = [item for item in items if {"db", "transactional_db", "live_server"} & set(item.fixturenames)]


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture(scope="session")
def pipeline():
    from factcheck.jobs.inference import load_pipeline

    return load_pipeline()


@pytest.fixture
def project(db):
    return create_project(name="Newsroom", by=None)


@pytest.fixture
def seat_for(project):
    def make(username, *roles, project=project):
        user = User.objects.create_user(username, password=PASSWORD, name=username.title())
        Membership.objects.bulk_create(Membership(project=project, user=user, role=role) for role in roles)
        return take_seat(user, project.slug, None)

    return make


@pytest.fixture
def reviewer(seat_for):
    return seat_for("rita", "reviewer")


@pytest.fixture
def colleague(seat_for):
    return seat_for("colm", "reviewer")


@pytest.fixture
def admin(seat_for):
    return seat_for("ada", "admin")


@pytest.fixture
def browser_of():
    def sign_in(seat):
        client = Client()
        client.force_login(seat.user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return sign_in


@pytest.fixture
def desk(reviewer, browser_of):
    """A client signed in as the reviewer."""
    return browser_of(reviewer)


@pytest.fixture
def add_claim(reviewer):
    ids = count(1)

    def add(text=CLAIM, seat=reviewer, **fields):
        row = parse_claim({"id": f"c{next(ids)}", "claim": text, "evidence": [passage_record(SOURCE)], **fields})
        return intake.submit(row, project=seat.project, by=seat.user)[0]

    return add


@pytest.fixture
def claim(add_claim):
    """Refuted, with a correction and a runner-up, and waiting for review."""
    return finish_check(add_claim())


@pytest.fixture
def api_of():
    def make(seat):
        client = APIClient(headers={"Authorization": f"Bearer {tokens.issue(seat.user, 'test', by=None)}"})
        client.default_format = "json"
        return client

    return make


@pytest.fixture
def api(api_of, reviewer):
    return api_of(reviewer)
