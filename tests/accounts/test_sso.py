"""Against a small OpenID provider on loopback, which signs real tokens."""

import json
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client

from factcheck.accounts import invitations
from factcheck.accounts.models import User
from tests.processes import free_port

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        issuer = self.server.issuer
        endpoints = {
            name: f"{issuer}/{name}"
            for name in ["authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri"]
        }
        answers = {
            "/.well-known/openid-configuration": {"issuer": issuer, **endpoints},
            "/jwks_uri": {
                "keys": [
                    {**jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True), "kid": "1", "alg": "RS256"}
                ]
            },
            "/token_endpoint": {"id_token": self.server.id_token, "access_token": "access"},
            "/userinfo_endpoint": {"sub": "42", "email": "rita@example.org", "name": "Another Rita"},
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    do_POST = do_GET


@pytest.fixture
def through_provider(settings, db):
    server = HTTPServer(("127.0.0.1", 0), Provider)
    server.issuer, server.id_token = f"http://127.0.0.1:{server.server_port}", ""
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    settings.OIDC_ISSUER, settings.OIDC_RP_CLIENT_ID, settings.OIDC_RP_CLIENT_SECRET = server.issuer, "desk", "secret"
    settings.AUTHENTICATION_BACKENDS = [*settings.AUTHENTICATION_BACKENDS, "factcheck.accounts.sso.Backend"]

    def sign_in(client, next_page="/", key=KEY, **claims):
        asked = parse_qs(urlsplit(client.get("/sso/", {"next": next_page}).url).query)
        honest = {"iss": server.issuer, "sub": "42", "aud": "desk", "nonce": asked["nonce"][0], "exp": time.time() + 60}
        server.id_token = jwt.encode(honest | claims, key, "RS256", {"kid": "1"})
        client.get("/sso/callback/", {"code": "code", "state": asked["state"][0]})
        return client.get("/api/v1/").json().get("user", {}).get("username")

    yield sign_in
    server.shutdown()
    server.server_close()


@pytest.fixture
def invitation(admin):
    return f"/join/{invitations.invite(project=admin.project, invitee='Nia', roles=['reviewer'], by=admin.user)}/"


def test_a_stranger_needs_an_invitation_and_never_gets_a_namesakes_account(through_provider, invitation, reviewer):
    User.objects.filter(username="rita").update(email="rita@example.org")
    assert through_provider(Client()) is None
    assert through_provider(Client(), "/join/made-up/") is None
    assert through_provider(Client(), invitation) == "rita2"
    assert through_provider(Client()) == "rita2"
    User.objects.filter(username="rita2").update(is_active=False)
    assert through_provider(Client()) is None


def test_an_account_is_connected_only_when_its_owner_asks(through_provider, desk, reviewer, browser_of):
    through_provider(browser_of(reviewer))
    assert through_provider(Client()) is None
    desk.post("/sso/connect/")
    through_provider(desk)
    assert through_provider(Client()) == "rita"


@pytest.mark.parametrize(
    "fault",
    [{"key": OTHER_KEY}, {"aud": "another app"}, {"iss": "https://other.example"}, {"exp": 1}, {"nonce": "replayed"}],
)
def test_a_token_that_is_not_right_lets_nobody_in(through_provider, invitation, fault):
    assert through_provider(Client(), invitation, **fault) is None


def test_it_is_off_by_default_and_an_absent_provider_gets_a_message(db, client, settings):
    assert client.get("/sso/").status_code == 404
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "cannot be reached" in client.get("/sso/").text
