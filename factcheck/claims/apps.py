import re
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
    if connection.vendor == "sqlite":
        connection.connection.create_function("spaced", 1, _spaced, deterministic=True)


def _spaced(text: str) -> str:
    """From "2019年大桥" to "2019 年 年大 大桥 桥". The text index's triggers would corrupt it if this ever changed."""
    return re.sub(APART, r"\g<0> \g<0>", re.sub(f"{APART}+", r" \g<0> ", text))
