"""Live Wikipedia as a source of evidence. Words from the query leave the machine."""

import datetime
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, groupby, zip_longest
from typing import Any
from urllib.parse import urlencode, urljoin

from lxml import html

from factcheck.accounts.errors import Refusal
from factcheck.evidence.web.mediawiki import Api, ApiError, WikipediaUnavailable
from factcheck.evidence.web.transfer import Deadline
from factcheck.formats.documents import Document
from factcheck.nlp.cleaning import normalised
from factcheck.nlp.inputs import Passage
from factcheck.nlp.words import content_stems, tokens

__all__ = ["LICENCE", "LICENCE_URL", "PUBLISHER", "Wikipedia", "WikipediaUnavailable", "check_language"]

PUBLISHER = "Wikipedia"
LICENCE = "CC BY-SA 4.0"
LICENCE_URL = "https://creativecommons.org/licenses/by-sa/4.0/"

MAX_SECONDS = 30  # for one search, with all of its requests
MAX_QUERY_CHARS = 300  # MediaWiki's limit
MAX_INTROS = 20  # MediaWiki's limit for one request; of whole pages it gives one
HITS_PER_QUERY = 5
MOST_NAMES = 3
PAGES_READ_WHOLE = 3
LANGUAGE = re.compile(r"[a-z]{2,12}(-[a-z]{1,12}){0,2}")
SENTENCE_END = re.compile(r"""[.!?。！？؟।۔։።]["'”’“»)\]]*$""")
LOST_PAGE = ("nosuchrevid", "nosuchpageid", "missingtitle", "permissiondenied", "missingcontent", "toolarge")
NOT_PROSE = (
    "//table | //style | //figure | //sup[contains(@class, 'reference') or contains(@class, 'noprint')]"
    " | //*[contains(@class, 'references') or contains(@class, 'redirectMsg') or contains(@class, 'hatnote')]"
)

Page = dict[str, Any]


def check_language(code: str) -> str:
    if not LANGUAGE.fullmatch(code):
        raise Refusal('The language must be the code that its Wikipedia has, such as "en" or "cs".')
    return code


class Wikipedia:
    def __init__(self, language: str, contact: str, api_url: str | None = None) -> None:
        """`contact` is the operator's own email or web address, which Wikimedia asks of every program."""
        check_language(language)
        if not contact.strip():
            raise Refusal("Wikipedia asks for a contact address with every request.")
        self.language, self.contact = language, contact.strip()
        self.api_url = api_url or f"https://{language}.wikipedia.org/w/api.php"

    def search(self, query: str, limit: int, before: datetime.date | None = None) -> list[Passage]:
        """Sentences, best first; with `before`, as they stood at the end of that day. Raises WikipediaUnavailable."""
        query = normalised(query)
        with closing(Api(self.api_url, self.contact, Deadline(MAX_SECONDS))) as api:
            try:
                pages = _describe(api, _find(api, query))
                documents = list(self._documents(api, _by_promise(pages, query), before))
            except (KeyError, TypeError, AttributeError, ValueError) as error:
                raise WikipediaUnavailable("its answer was not MediaWiki's") from error
        passages = [passage for document in documents for passage in document.passages("sentence", self.language)]
        return [passages[index] for index in _ranking([(p.title, p.text) for p in passages], query)[:limit]]

    def _documents(self, api: Api, pages: Iterable[Page], before: datetime.date | None) -> Iterator[Document]:
        """The first few pages are read whole. Of the rest, the introduction counts, unless it is too new."""
        whole = 0
        for page in pages:
            revision, text = page["revisions"][0], page.get("extract", "")
            too_new = before is not None and _day(revision) > before
            if whole < PAGES_READ_WHOLE:
                if not (read := _read(api, page["pageid"], before if too_new else None)):
                    continue
                whole, (revision, text) = whole + 1, read
            elif too_new:
                continue
            if before and _day(revision) > before:  # edited a moment ago
                continue
            title = normalised(page["title"])
            name = title.replace(" ", "_")
            link = urljoin(self.api_url, "index.php?" + urlencode({"title": name, "oldid": revision["revid"]}))
            # Headings, captions and lists of links are no sentences.
            lines = (" ".join(line.split()) for line in normalised(text).split("\n"))
            paragraphs = tuple(line for line in lines if SENTENCE_END.search(line))
            yield Document(name, title, link, PUBLISHER, _day(revision), paragraphs)


def search_terms(query: str) -> list[str]:
    """A page must hold every term, and a false claim has a word that the right page lacks: so also ask for less.

    Only words are sent, in lower case. To MediaWiki, "-", ":", "*", "?" and "NOT" are operators.
    """
    words = [token for token in tokens(query) if token.is_word]
    content = [word.text for word in words if word.is_content]
    runs = groupby(words, lambda word: word.is_content and word.text[0].isupper())
    names = [[word.text for word in run] for is_name, run in runs if is_name]
    longest = sorted(content, key=len, reverse=True)
    fewer = sorted(names, key=len, reverse=True)[:MOST_NAMES] or [longest[:2], longest[:1]]
    searches = (_within_limit(terms) for terms in (content, chain(*names), *fewer))
    return list(dict.fromkeys(filter(None, searches)))


def _within_limit(terms: Iterable[str]) -> str:
    text = " ".join(dict.fromkeys(term.lower().lstrip("-−") for term in terms))
    return text if len(text) <= MAX_QUERY_CHARS else text[: MAX_QUERY_CHARS + 1].rpartition(" ")[0]


def _find(api: Api, query: str) -> list[int]:
    """The ids of pages: each search's first hit, then each one's second."""
    hits = []
    for terms in search_terms(query):
        answer = api.get(action="query", list="search", srsearch=terms, srlimit=HITS_PER_QUERY, srprop="", srinfo="")
        hits.append([hit["pageid"] for hit in answer["query"]["search"]])
    return list(dict.fromkeys(filter(None, chain(*zip_longest(*hits)))))[:MAX_INTROS]


def _describe(api: Api, ids: Sequence[int]) -> list[Page]:
    """Each page's introduction and latest revision."""
    if not ids:
        return []
    pages: dict[int, Page] = {number: {} for number in ids}
    for part in api.query(
        pageids="|".join(map(str, ids)),
        prop="extracts|revisions|pageprops",
        exintro=1,
        explaintext=1,
        exlimit=MAX_INTROS,
        rvprop="ids|timestamp",
        ppprop="disambiguation",
    ):
        for page in part["pages"]:
            pages[page["pageid"]] |= page
    return [page for page in pages.values() if page.get("revisions") and "pageprops" not in page]


def _by_promise(pages: Sequence[Page], query: str) -> list[Page]:
    """Pages that the query names come first, then those whose introduction fits it."""
    wanted = content_stems(query)
    fitting = _ranking([(page["title"], page.get("extract", "")) for page in pages], query)
    order = dict.fromkeys([*fitting, *range(len(pages))])
    return sorted(
        (pages[at] for at in order), key=lambda page: not content_stems(page["title"].split(" (")[0]) <= wanted
    )


def _read(api: Api, page_id: int, day: datetime.date | None) -> tuple[Page, str] | None:
    """A revision and its whole text: the latest, or the one that stood on that day. None if there is none to show."""
    about = {"action": "query", "pageids": page_id, "rvprop": "ids|timestamp"}
    try:
        if day is None:
            (page,) = api.get(**about, prop="extracts|revisions", explaintext=1)["query"]["pages"]
            return (page["revisions"][0], page.get("extract", "")) if page.get("revisions") else None
        (page,) = api.get(**about, prop="revisions", rvlimit=1, rvstart=f"{day}T23:59:59Z")["query"]["pages"]
        if not page.get("revisions"):
            return None
        # An extract is always of the latest text, whichever revision is asked for.
        revision = page["revisions"][0]
        return revision, _prose(api.get(action="parse", oldid=revision["revid"], prop="text")["parse"]["text"])
    except ApiError as error:
        if error.code in LOST_PAGE:
            return None
        raise


def _prose(markup: str) -> str:
    """Tables are left out with the rest: an old revision is drawn with today's templates, which fill the infobox."""
    page = html.fragment_fromstring(markup, create_parent=True)
    for element in page.xpath(NOT_PROSE):
        element.drop_tree()
    return "\n".join(" ".join(block.text_content().split()) for block in page.xpath(".//p | .//li[not(.//li | .//p)]"))


def _ranking(texts: Sequence[tuple[str, str]], query: str) -> list[int]:
    """The positions of the titled texts that share words with the query, best first. Rare words count for more.

    It only has to bring the right sentences before the reranker.
    """
    wanted = content_stems(query)
    shared = [content_stems(f"{title} {text}") & wanted for title, text in texts]
    counts = Counter(chain(*shared))
    scores = [sum(math.log(1 + len(texts) / counts[stem]) for stem in sorted(stems)) for stems in shared]
    return sorted((index for index, score in enumerate(scores) if score), key=lambda index: -scores[index])


def _day(revision: Page) -> datetime.date:
    return datetime.datetime.fromisoformat(revision["timestamp"]).date()
