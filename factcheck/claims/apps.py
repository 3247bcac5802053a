import re
from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created

# Any character beyond the scripts that both databases split into words alike: Latin, Greek, Cyrillic, Arabic...
# Negated, because a range that held the Kelvin sign would match "k" wherever case is ignored.
APART = "[^\x01-\u08ff\u1e00-\u1fff]"


class ClaimsConfig(AppConfig):
    name = "factcheck.claims"

    def ready(self) -> None:
        connection_created.connect(_teach_sqlite)


def _teach_sqlite(connection: Any, **details: Any) -> None:
    """The triggers of the text index call this. What it returns for a text must never change, or they corrupt it."""
    if connection.vendor == "sqlite":
        spaced = partial(re.compile(APART).sub, r" \g<0> ")
        connection.connection.create_function("spaced", 1, spaced, deterministic=True)
