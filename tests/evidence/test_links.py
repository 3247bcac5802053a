"""Names are resolved by a table, and every connection goes to the test's own server, whatever the guard lets by."""

import datetime
import gzip
import socket
import ssl
import time
from contextlib import ExitStack

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web import links
from factcheck.evidence.web.addresses import is_public
from factcheck.evidence.web.links import fetch
from tests.mediawiki import Reply, send, serving

PUBLIC, PRIVATE = "93.184.215.14", "10.0.0.7"
PAGE = Reply(200, b"<p>Rents fell.</p>", {"Content-Type": "text/html"})


class Network:
    def __init__(self):
        self.names = {"news.test": [PUBLIC], "intranet.test": [PRIVATE], "both.test": [PUBLIC, PRIVATE]}
        self.replies = {"/": PAGE}
        self.looked_up, self.dialled, self.requests = [], [], []
        self.port = None

    def getaddrinfo(self, host, port, *others, **options):
        self.looked_up.append(host)
        if host.endswith(".test") and host not in self.names:
            raise socket.gaierror
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (found, port)) for found in self.names.get(host, [host])]

    def answer(self, request):
        self.requests.append(request)
        reply = self.replies.get(request.path, Reply(404, b""))
        reply(request) if callable(reply) else send(request, reply)


@pytest.fixture
def network(monkeypatch):
    network = Network()
    connect = socket.socket.connect

    def to_own_server(line, address):
        network.dialled.append(address)
        connect(line, ("127.0.0.1", network.port))

    with ExitStack() as stack:

        def serve(tls=None):
            network.port = stack.enter_context(serving(network.answer, tls))

        serve()
        network.serve = serve
        monkeypatch.setattr(socket, "getaddrinfo", network.getaddrinfo)
        monkeypatch.setattr(socket.socket, "connect", to_own_server)
        monkeypatch.setattr(socket.socket, "connect_ex", to_own_server)
        yield network


def redirect(location):
    return Reply(302, b"", {"Location": location})


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.0.0.7 172.16.0.1 192.168.1.1 169.254.7.7 100.64.0.1 192.0.0.9 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1 ::10.0.0.7 64:ff9b::a00:7
    64:ff9b:1::1 2002:a00:7:: 2001::1 2001:db8::1""".split(),  # noqa: SIM905
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", [PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}", "2606:2800::1"])
def test_addresses_that_are(address):
    assert is_public(address)


def test_it_connects_to_the_address_that_it_checked_with_no_proxy_or_password(network, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login ana password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", "http://intranet.test:3128")
    assert fetch("http://news.test:8080/#top") == ("http://news.test:8080/", "news.test.html", PAGE.body)
    assert network.looked_up.count("news.test") == 1
    assert network.dialled == [(PUBLIC, 8080)]
    assert network.requests[0].headers["Host"] == "news.test:8080"
    assert "Authorization" not in network.requests[0].headers


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        *(
            (f"http://{host}/", "public")
            for host in ("intranet.test", "both.test", "missing.test", "127.0.0.1", "[::1]")
        ),
        ("http://intranet.test\\@news.test/", "public"),
        ("http://news.test@intranet.test/", "user name"),
        ("file:///notes.txt", "starts with http"),
        ("ftp://news.test/", "starts with http"),
        ("http://news.test:99999/", "starts with http"),
    ],
)
def test_a_link_that_is_refused_directly_is_refused_after_a_redirect(network, url, reason):
    with pytest.raises(Refusal, match=reason):
        fetch(url)
    assert network.dialled == []
    network.replies["/"] = redirect(url)
    with pytest.raises(Refusal, match=reason):
        fetch("http://news.test/")
    assert network.dialled == [(PUBLIC, 80)]


def test_a_name_that_turns_private_between_redirects(network):
    def turn(request):
        network.names["news.test"] = [PRIVATE]
        send(request, redirect("/"))

    network.replies["/first"] = turn
    with pytest.raises(Refusal, match="public"):
        fetch("http://news.test/first")
    assert network.dialled == [(PUBLIC, 80)]


def test_redirects_compression_and_encodings(network):
    headers = {"Content-Type": "text/plain; charset=windows-1250", "Content-Encoding": "gzip"}
    network.replies["/old"] = redirect("/zprávy.txt".encode().decode("latin-1"))
    network.replies["/zpr%C3%A1vy.txt"] = Reply(200, gzip.compress("Dvořák".encode("cp1250")), headers)
    assert fetch("http://news.test/old") == ("http://news.test/zpr%C3%A1vy.txt", "zprávy.txt", "Dvořák".encode())


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (redirect("/"), "more than 5 times"),
        (Reply(403, b"Subscribe"), "error 403"),
        (Reply(200, b"", {"Content-Type": "video/mp4"}), "recording"),
        (Reply(200, b"Rents", {"Content-Length": "50"}), "broke off"),
        (Reply(200, b"Rents", {"Content-Encoding": "gzip"}), "broke off"),
        (Reply(200, b"", {"Content-Length": "99999999999"}), "larger than"),
        (Reply(200, gzip.compress(b" " * 21_000_000, 1), {"Content-Encoding": "gzip"}), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_answers_that_are_no_document(network, reply, reason):
    network.replies["/"] = reply
    with pytest.raises(Refusal, match=reason):
        fetch("http://news.test/")


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX: ", b"HTTP/1.0 200 OK\r\n\r\n"], ids=["headers", "body"])
def test_a_server_that_drips_is_cut_off(network, monkeypatch, start):
    finished = []

    def drip(request):
        request.wfile.write(start)
        for _ in range(500):
            request.wfile.write(b"a")
            time.sleep(0.02)
        finished.append(True)

    monkeypatch.setattr(links, "MAX_SECONDS", 0.2)
    network.replies["/"] = drip
    with pytest.raises(Refusal, match="took longer"):
        fetch("http://news.test/")
    assert not finished


def test_a_resolver_that_hangs(network, monkeypatch):
    monkeypatch.setattr(links, "MAX_SECONDS", 0.05)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **options: time.sleep(2) or [])
    with pytest.raises(Refusal, match="took longer"):
        fetch("http://news.test/")


def test_the_certificate_must_be_trusted_and_for_the_name_in_the_link(network, monkeypatch, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=news.test")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("news.test")]), critical=False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (tmp_path / "site.pem").write_bytes(certificate + secret)
    server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    server.load_cert_chain(tmp_path / "site.pem")
    network.serve(server)
    network.names["other.test"] = [PUBLIC]
    client = links._tls.__wrapped__()  # a copy, so that the trust added below ends with the test
    monkeypatch.setattr(links, "_tls", lambda: client)
    with pytest.raises(Refusal, match="certificate"):
        fetch("https://news.test/")
    client.load_verify_locations(cadata=certificate.decode())
    assert fetch("https://news.test/").content == PAGE.body
    assert network.dialled[-1] == (PUBLIC, 443)
    with pytest.raises(Refusal, match="certificate"):
        fetch("https://other.test/")
