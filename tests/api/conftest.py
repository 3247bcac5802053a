import pytest
from rest_framework.test import APIClient

from factcheck.accounts import tokens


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
