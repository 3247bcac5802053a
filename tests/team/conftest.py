import pytest

from tests.services import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as server:
        yield server
