"""Fetching the document behind a user's link.

The connection is made here and not by `requests`, so no proxy variable, .netrc or cookie applies.
"""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from email.message import Message
from functools import cache
from http.client import HTTPException
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urljoin

import certifi
import webencodings
from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web.addresses import public_addresses
from factcheck.evidence.web.transfer import PRODUCT, Deadline, TooLarge, read_body
from factcheck.formats.limits import MAX_URL_CHARS, MB

MAX_BYTES = 20 * MB
MAX_SECONDS = 20  # for everything, redirects included
CONNECT_SECONDS = 5  # for one of a host's addresses
MAX_REDIRECTS = 5
MAX_NAME_CHARS = 100
PORTS = {"http": 80, "https": 443}
SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "text/markdown": ".md",
    "application/pdf": ".pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
}
INSTEAD = "Save the document and upload it, or paste its text."


class Fetched(NamedTuple):
    url: str  # after any redirects
    name: str  # a file name, for the readers
    content: bytes  # UTF-8, if the server named another encoding


def fetch(url: str) -> Fetched:
    """Raises Refusal."""
    deadline = Deadline(MAX_SECONDS)
    try:
        for _ in range(MAX_REDIRECTS + 1):
            target = _parse(url)
            with _request(target, deadline) as response:
                if not (location := response.get_redirect_location()):
                    return _document(target, response, deadline)
            # http.client reads headers as Latin-1, but servers write addresses in UTF-8.
            url = urljoin(target.url, location.encode("latin-1").decode(errors="replace"))
    except TooLarge:
        raise Refusal(f"The document behind the link is larger than the limit of {MAX_BYTES // MB} MB.") from None
    except TimeoutError:
        raise Refusal(f"The link took longer than the limit of {MAX_SECONDS} seconds. {INSTEAD}") from None
    except ssl.SSLCertVerificationError as error:
        raise Refusal(f"The site's certificate cannot be trusted. {INSTEAD}") from error
    except (OSError, HTTPException, HTTPError, ValueError) as error:
        raise Refusal(f"The site could not be reached, or broke off its answer. {INSTEAD}") from error
    raise Refusal(f"The link redirects more than {MAX_REDIRECTS} times. {INSTEAD}")


def _parse(url: str) -> Url:
    with suppress(ValueError):
        if len(url) <= MAX_URL_CHARS and (target := parse_url(url.strip())).scheme in PORTS and target.host:
            if target.auth:
                raise Refusal("A link must not hold a user name or a password.")
            return target._replace(fragment=None)
    raise Refusal("The link must be, and lead to, a web address that starts with http:// or https://.")


@contextmanager
def _request(target: Url, deadline: Deadline) -> Iterator[BaseHTTPResponse]:
    host, port = str(target.host).strip("[]"), target.port or PORTS[str(target.scheme)]
    with ExitStack() as stack:
        line = stack.enter_context(_connect(public_addresses(host, port, deadline), port, deadline))
        stack.enter_context(_cut_off_at(deadline, line))
        if target.scheme == "https":
            line = stack.enter_context(_tls().wrap_socket(line, server_hostname=host))
        connection = stack.enter_context(closing(HTTPConnection(host, port, timeout=deadline.left())))
        connection.sock, connection.auto_open = line, 0  # it must never open a connection of its own
        headers = {"Host": str(target.netloc), "User-Agent": PRODUCT, "Accept": "*/*", "Accept-Encoding": "gzip"}
        connection.request("GET", target.request_uri, headers=headers, preload_content=False)
        yield stack.enter_context(closing(connection.getresponse()))


def _connect(addresses: list[str], port: int, deadline: Deadline) -> socket.socket:
    for address in addresses[:-1]:
        seconds = min(CONNECT_SECONDS, deadline.left())
        with suppress(OSError):
            return socket.create_connection((address, port), seconds)
    return socket.create_connection((addresses[-1], port), deadline.left())


@contextmanager
def _cut_off_at(deadline: Deadline, line: socket.socket) -> Iterator[None]:
    """A socket's timeout is for each read, so a server that sends a byte now and then would never reach it."""
    line.settimeout(deadline.left())
    with line.dup() as handle:  # TLS takes the original over

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(deadline.left(), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            deadline.left()  # what was cut off must pass neither for a whole document nor for the site's fault


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # some installations of Python have no certificates
    return context


def _document(target: Url, response: BaseHTTPResponse, deadline: Deadline) -> Fetched:
    if response.status != 200:
        raise Refusal(f"The site answered with error {response.status}. {INSTEAD}")
    about = Message()
    about["Content-Type"] = response.headers.get("Content-Type", "application/octet-stream")
    kind = about.get_content_maintype()
    if kind in ("image", "audio", "video"):
        raise Refusal("The link leads to a picture or a recording, not to a document.")
    content = read_body(response, MAX_BYTES, deadline)
    encoding = webencodings.lookup(about.get_content_charset() or "")
    if kind == "text" and encoding and not content.startswith((b"%PDF-", b"PK\x03\x04")):
        content = webencodings.decode(content, encoding)[0].encode()
    last = PurePosixPath(unquote(target.path or "")).name
    name = "".join(filter(str.isprintable, last))[-MAX_NAME_CHARS:] or str(target.host)
    suffix = SUFFIXES.get(about.get_content_type(), "")
    return Fetched(target.url, name if name.lower().endswith(suffix) else name + suffix, content)
