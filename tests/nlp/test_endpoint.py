"""A larger model as a source of candidates, against a local stand-in for an OpenAI-compatible server."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from factcheck.nlp.config import Config
from factcheck.nlp.inputs import Case, Passage

pytestmark = pytest.mark.slow
CASE = Case("The Wexcombe ferry was built in 1989.", (Passage("The Wexcombe ferry was built in Gdańsk in May 1998."),))


class StandIn(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": self.server.reply}}]}).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(pipeline, monkeypatch):
    from factcheck.nlp.models.endpoint import Endpoint

    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked, server.status, server.reply = [], 200, None
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name, value in {"URL": f"http://127.0.0.1:{server.server_port}/v1/", "MODEL": "big", "KEY": "k"}.items():
            monkeypatch.setenv(f"FACTCHECK_LLM_{name}", value)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(pipeline.models, "endpoint", Endpoint(Config.from_environment().endpoint))
        yield server
        server.shutdown()


def test_it_is_off_by_default():
    assert Config.from_environment().endpoint is None


def test_its_wording_is_proposed_and_only_refuted_claims_are_sent(pipeline, server, monkeypatch):
    monkeypatch.setattr(pipeline.models.editor, "rewrite", lambda cases, beams: [{} for _ in cases])
    monkeypatch.setattr("factcheck.nlp.stages.propose.from_rules", lambda *given: [])
    server.reply = "<think>\nHm.\n</think>\nThe Wexcombe ferry was constructed in 1998.\nI hope that helps."
    result, _ = pipeline.check([CASE, Case("The ferry was built in Gdańsk.", CASE.evidence)])
    assert ("The Wexcombe ferry was constructed in 1998.", "endpoint") in [(p.text, p.source) for p in result.proposals]
    ((path, key, body),) = server.asked
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer k", "big")
    assert CASE.claim in body["messages"][-1]["content"]


@pytest.mark.parametrize("reply", ["The Wexcombe ferry was built in 1997.", "The Wexcombe ferry was built."])
def test_it_stands_behind_the_same_gate(pipeline, server, reply):
    server.reply = reply
    (result,) = pipeline.check([CASE])
    assert server.asked
    assert result.correction
    assert reply not in [proposal.text for proposal in result.proposals]


@pytest.mark.parametrize(("status", "reply"), [(500, "x"), (200, None), (200, ""), (307, None)])
def test_a_failure_costs_one_request_and_no_check(pipeline, server, status, reply, caplog):
    server.status, server.reply = status, reply
    asking = pipeline.models.endpoint.rewrite
    assert asking([("claim", "evidence")]) == asking([("claim", "evidence")]) == [None]
    assert len(server.asked) == 1
    assert "gave no answer" in caplog.text
