"""MediaWiki's Action API, used as its etiquette asks: one request at a time, signed, and backing off when told to."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote

import requests
from urllib3 import Retry
from urllib3.exceptions import HTTPError

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web.transfer import PRODUCT, Deadline, TooLarge, read_body
from factcheck.formats.limits import MB

MAX_ANSWER_BYTES = 10 * MB
REQUEST_SECONDS = 10
ATTEMPTS = 3
DEFAULT_WAIT = 5.0  # seconds, where a busy server names none
LONGEST_WAIT = 3_600.0
MOST_CONTINUATIONS = 10
COMMON: dict[str, str | int] = {"format": "json", "formatversion": 2, "maxlag": 5}
BUSY_STATUSES = (429, 503)
BUSY_ERRORS = ("maxlag", "ratelimited", "cirrussearch-too-busy-error", "cirrussearch-backend-error")

Answer = dict[str, Any]

# By address, for the whole process: a request to wait holds for the next claim too.
_quiet_until: dict[str, float] = {}


class WikipediaUnavailable(Refusal):
    """The search could not be made. That is not the same as finding nothing, and trying later may work."""

    status = 503

    def __init__(self, cause: str) -> None:
        super().__init__(f"Wikipedia could not be searched: {cause}.")


class ApiError(WikipediaUnavailable):
    def __init__(self, code: str) -> None:
        super().__init__(f"it answered with the error {code[:60]!r}")
        self.code = code


class Api:
    """One search's connection, with one deadline for all of its requests."""

    def __init__(self, url: str, contact: str, deadline: Deadline) -> None:
        self.url, self.deadline = url, deadline
        self.session = requests.Session()  # an admin's proxy settings apply: the address is not a user's
        self.session.auth = lambda request: request  # but not their .netrc
        self.session.headers["User-Agent"] = f"{PRODUCT} ({quote(contact, safe='@:/+?=&~%#,; ')})"

    def close(self) -> None:
        self.session.close()

    def query(self, **parameters: object) -> Iterator[Answer]:
        """Each part of a query's answer, until it is complete."""
        position: Mapping[str, object] = {}
        for _ in range(MOST_CONTINUATIONS):
            answer = self.get(action="query", **parameters, **position)
            yield answer.get("query", {})
            if not (position := answer.get("continue", {})):  # sent back whole, in place of the one before
                return
        raise WikipediaUnavailable("its answer did not end")

    def get(self, **parameters: object) -> Answer:
        try:
            for _ in range(ATTEMPTS):
                self._wait()
                if (answer := self._attempt(parameters)) is not None:
                    return answer
        except (TimeoutError, requests.Timeout) as error:
            raise WikipediaUnavailable("it took too long") from error
        except TooLarge:
            raise ApiError("toolarge") from None
        except (requests.RequestException, HTTPError) as error:
            raise WikipediaUnavailable("it could not be reached") from error
        raise WikipediaUnavailable("it is busy")

    def _wait(self) -> None:
        wait = _quiet_until.get(self.url, 0) - time.monotonic()
        if wait >= self.deadline.left():
            raise WikipediaUnavailable(f"it is busy, and asks for a wait of {wait:.0f} seconds")
        time.sleep(max(wait, 0))

    def _attempt(self, parameters: Mapping[str, Any]) -> Answer | None:
        """None if the server is busy."""
        seconds = min(REQUEST_SECONDS, self.deadline.left())
        # No redirects: words from a claim go to the address that the admin agreed to, and nowhere else.
        with self.session.get(
            self.url, params={**parameters, **COMMON}, timeout=seconds, stream=True, allow_redirects=False
        ) as response:
            if response.status_code not in BUSY_STATUSES:
                if response.status_code != 200:
                    raise WikipediaUnavailable(f"it answered with error {response.status_code}")
                answer = _decoded(read_body(response.raw, MAX_ANSWER_BYTES, self.deadline))
                if "error" not in answer:  # errors come with status 200
                    return answer
                if (code := str(answer["error"]["code"])) not in BUSY_ERRORS:
                    raise ApiError(code)
            _quiet_until[self.url] = time.monotonic() + _wait_asked(response.headers.get("Retry-After", ""))
        return None


def _decoded(body: bytes) -> Answer:
    with suppress(ValueError, RecursionError):
        if isinstance(answer := json.loads(body), dict):
            return answer
    raise WikipediaUnavailable("its answer was not MediaWiki's")


def _wait_asked(retry_after: str) -> float:
    try:
        return min(Retry().parse_retry_after(retry_after), LONGEST_WAIT)
    except (HTTPError, ValueError, OverflowError):
        return DEFAULT_WAIT
