"""Only someone who may import can make the server store a very large body."""

import socket

import pytest
from waitress.adjustments import Adjustments

from factcheck.accounts import tokens
from factcheck.accounts.projects import create_project
from factcheck.formats.limits import MAX_FILE_BYTES
from factcheck.operations import bodies
from tests.processes import Site

API, PAGES = "/api/v1/projects/newsroom/", "/p/newsroom/"


def head(path, header="Accept: */*", size=MAX_FILE_BYTES):
    return f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\nContent-Length: {size}\r\n\r\n".encode()


def test_the_headers_decide(transactional_db, admin, reviewer, seat_for, browser_of):
    adjustments = Adjustments(max_request_body_size=bodies.USUAL_BYTES)

    def is_awaited(*request):
        (parser := bodies.Parser(adjustments)).received(head(*request))
        return parser.error is None

    def token(seat):
        return f"Authorization: Bearer {tokens.issue(seat.user, 'test', by=None)}"

    cookie = f"Cookie: factcheck_session={browser_of(admin).cookies['factcheck_session'].value}"
    assert all(is_awaited(API + path, token(admin)) for path in ["uploads/", "factchecks/", "campaign/files/"])
    assert is_awaited(API + "uploads/", token(reviewer))
    assert is_awaited(PAGES + "uploads/", cookie)
    assert not is_awaited(PAGES + "uploads/", cookie, 2 * MAX_FILE_BYTES)
    assert not any(is_awaited(path, cookie) for path in [PAGES + "articles/new/", API + "claims/", "/", "/nowhere"])
    outsider = seat_for("otto", "admin", project=create_project(name="Other", by=None))
    strangers = ["Accept: */*", "Authorization: Bearer wrong", "Cookie: factcheck_session=expired-long-ago"]
    for header in [*strangers, token(outsider), token(seat_for("ann", "annotator"))]:
        assert not is_awaited(API + "uploads/", header)


@pytest.mark.slow
def test_the_server_refuses_a_stranger_at_once_and_waits_for_a_member(tmp_path):
    def first_line(header):
        with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
            connection.sendall(head(API + "uploads/", header))
            return connection.makefile().readline()

    with Site(tmp_path) as site:
        secret = site.serve("--no-worker").run("token", "admin").stdout.strip()
        assert "413" in first_line("Accept: */*")
        assert "100 Continue" in first_line(f"Authorization: Bearer {secret}\r\nExpect: 100-continue")
