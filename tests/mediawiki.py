"""A stand-in for Wikipedia on loopback, with the limits and errors that MediaWiki documents for its Action API.

with Wiki() as wiki:
    wiki.add("Mill Bridge", "It opened in 2001.\\n== Repairs ==\\nIt closed in 2019.", "2020-05-01")
    Wikipedia("en", "desk@example.org", wiki.api_url).search("Mill Bridge opened in 1999.", 5)
"""

import json
import re
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

CONTACT = re.compile(r"\(.*(\S@\S|https?://).*\)")
HEADING = re.compile(r"^==.*==$", re.MULTILINE)


class Reply(NamedTuple):
    status: int
    body: object
    headers: dict[str, str] = {}


def error(code, **headers):
    """MediaWiki's errors come with status 200."""
    return Reply(200, {"error": {"code": code, "info": code}}, {"MediaWiki-API-Error": code, **headers})


def lagging(seconds=0):
    return error("maxlag", **{"Retry-After": str(seconds), "X-Database-Lag": "7"})


def too_many_requests(seconds=0):
    return Reply(429, b"Too many requests", {"Retry-After": str(seconds)})


@contextmanager
def serving(handler, tls=None):
    """The port of a server on loopback that calls `handler` with each GET request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):  # the client has had enough
                handler(self)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def send(request, reply):
    body = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
    request.send_response(reply.status)
    for name, value in {"Content-Length": len(body), **reply.headers}.items():
        request.send_header(name, value)
    request.end_headers()
    request.wfile.write(body)


@dataclass
class Revision:
    id: int
    timestamp: str
    text: str  # a paragraph or a "== Heading ==" on each line
    hidden: bool


@dataclass
class Page:
    id: int
    title: str
    disambiguation: bool
    revisions: list[Revision] = field(default_factory=list)  # newest first


class Wiki:
    def __init__(self):
        self.pages = {}
        self.links = {}  # by title, then by language
        self.redirects = {}  # to a title, or to "Title#Section"
        self.links_at_once = 500
        self.requests = []  # the parameters of each
        self.headers = []
        self.next_replies = []  # given before any real answer
        self.outage = None  # a Reply that every request gets
        self.extracts_at_once = 20  # a real server also sends fewer when they are long
        self._numbers = count(101)

    def __enter__(self):
        self._server = serving(lambda request: send(request, self._reply(request)))
        self.api_url = f"http://127.0.0.1:{self._server.__enter__()}/w/api.php"
        return self

    def __exit__(self, *details):
        return self._server.__exit__(*details)

    def add(self, title, text, day="2020-01-01", *, hidden=False, disambiguation=False):
        """A new page, or a revision of one. Returns the revision's id."""
        page = next((page for page in self.pages.values() if page.title == title), None)
        if page is None:
            page = Page(next(self._numbers), title, disambiguation)
            self.pages[page.id] = page
        revision = Revision(next(self._numbers), f"{day}T12:00:00Z", text, hidden)
        page.revisions = sorted([*page.revisions, revision], key=lambda item: (item.timestamp, item.id), reverse=True)
        return revision.id

    def _reply(self, request):
        given = dict(parse_qsl(urlsplit(request.path).query, keep_blank_values=True))
        self.requests.append(given)
        self.headers.append(request.headers)
        if not CONTACT.search(request.headers.get("User-Agent", "")):
            return Reply(403, b"Please set a user-agent with contact information.")
        if self.outage or self.next_replies:
            return self.outage or self.next_replies.pop(0)
        if (given.get("format"), given.get("formatversion")) != ("json", "2"):
            return Reply(200, b"<!DOCTYPE html><title>MediaWiki API result</title>")
        if given.get("action") == "parse":
            return self._parse(int(given["oldid"]))
        if given.get("action") != "query":
            return error("badvalue")
        if given.get("prop") == "langlinks":
            return self._language_links(given)
        return self._search(given) if given.get("list") == "search" else self._properties(given)

    def _search(self, given):
        """Every term must match; one with a minus, or after NOT, must not."""
        if not (search := given.get("srsearch", "").strip()):
            return error("missingparam")
        if len(search) > 300:
            return error("cirrussearch-query-too-long")
        terms = re.sub(r"\bNOT ", "-", search).lower().split()
        hits = []
        for page in self.pages.values():
            words = set(re.findall(r"\w+", f"{page.title} {page.revisions[0].text}".lower()))
            if all((set(re.findall(r"\w+", term)) <= words) != term.startswith("-") for term in terms):
                hits.append({"ns": 0, "title": page.title, "pageid": page.id})
        hits.sort(key=lambda hit: -sum(term in hit["title"].lower().split() for term in terms))
        start = int(given.get("sroffset", 0))
        end = start + min(int(given.get("srlimit", 10)), 500)
        more = {"continue": {"sroffset": end, "continue": "-||"}} if end < len(hits) else {}
        return Reply(200, {"batchcomplete": True, **more, "query": {"search": hits[start:end]}})

    def _properties(self, given):
        ids = sorted(map(int, given["pageids"].split("|")))
        if len(ids) > 50:
            return error("toomanyvalues")
        if len(ids) > 1 and {"rvlimit", "rvstart"} & set(given):
            return error("invalidparammix")
        wanted = set(given["prop"].split("|"))
        if "excontinue" in given:
            if not given.get("continue", "").startswith("||"):
                return error("badcontinue")
            wanted -= set(given["continue"][2:].split("|"))  # those that are finished
        answer, entries, present = {}, [], [number for number in ids if number in self.pages]
        start = int(given.get("excontinue", 0))
        end = start + (min(int(given.get("exlimit", 20)), self.extracts_at_once) if "exintro" in given else 1)
        if "extracts" in wanted and end < len(present):
            finished = sorted(set(given["prop"].split("|")) - {"extracts"})
            answer["continue"] = {"excontinue": end, "continue": "||" + "|".join(finished)}
        for number in ids:
            if not (page := self.pages.get(number)):
                entries.append({"pageid": number, "missing": True})
                continue
            entries.append(entry := {"pageid": number, "ns": 0, "title": page.title})
            if "extracts" in wanted and number in present[start:end]:
                text = page.revisions[0].text  # always the latest
                text = HEADING.split(text)[0].strip() if "exintro" in given else text
                entry["extract"] = text if "explaintext" in given else _html(text)
            if "pageprops" in wanted and page.disambiguation:
                entry["pageprops"] = {"disambiguation": ""}
            standing = [item for item in page.revisions if item.timestamp <= given.get("rvstart", "9")]
            if "revisions" in wanted and standing:
                entry["revisions"] = [{"revid": standing[0].id, "timestamp": standing[0].timestamp}]
                if "rvlimit" in given and len(standing) > 1:
                    answer["continue"] = {"rvcontinue": f"{standing[1].timestamp}|{standing[1].id}", "continue": "||"}
        return Reply(200, {**answer, "query": {"pages": entries}})

    def _language_links(self, given):
        """The limit, 10 unless another is asked for, counts the links of all the pages together."""
        if len(titles := given["titles"].split("|")) > 50:
            return error("toomanyvalues")
        query, pages = {"normalized": [], "redirects": []}, {}
        for asked in titles:
            if (title := asked[:1].upper() + asked[1:].replace("_", " ")) != asked:
                query["normalized"].append({"from": asked, "to": title})
            if "redirects" in given and title in self.redirects:
                moved, _, section = self.redirects[title].partition("#")
                query["redirects"].append({"from": title, "to": moved} | ({"tofragment": section} if section else {}))
                title = moved
            pages[title] = {"ns": 0, "title": title} | ({} if title in self.links else {"missing": True})
        links = [(title, code) for title in pages for code in self.links.get(title, ())]
        links = [(title, code) for title, code in links if given.get("lllang", code) == code]
        start = int(given.get("llcontinue", 0))
        end = start + min(int(given.get("lllimit", "10").replace("max", "500")), self.links_at_once)
        for title, code in links[start:end]:
            pages[title].setdefault("langlinks", []).append({"lang": code, "title": self.links[title][code]})
        more = {"continue": {"llcontinue": end, "continue": "||"}} if end < len(links) else {}
        return Reply(200, {**more, "query": {**query, "pages": list(pages.values())}})

    def _parse(self, number):
        for page in self.pages.values():
            for revision in page.revisions:
                if revision.id == number:
                    if revision.hidden:
                        return error("permissiondenied")
                    return Reply(200, {"parse": {"title": page.title, "revid": number, "text": _html(revision.text)}})
        return error("nosuchrevid")


def _html(text):
    note = '<sup class="reference"><a href="#cite_note-1">[1]</a></sup>'
    blocks = (
        f'<div class="mw-heading"><h2>{line.strip("= ")}</h2></div>'
        if HEADING.match(line)
        else f"<p>{escape(line)}{note}\n</p>"
        for line in text.split("\n")
    )
    return (
        '<div class="mw-parser-output"><table class="infobox"><tr><td><p>Filled in by a template today.</p></td></tr>'
        f'</table>{"".join(blocks)}<ol class="references"><li>A source, 2003.</li></ol></div>'
    )
