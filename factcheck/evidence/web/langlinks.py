"""What Wikipedia's pages are called in another language. Their titles leave the machine."""

import re
from collections.abc import Sequence
from contextlib import closing

from factcheck.evidence.web.mediawiki import Api, WikipediaUnavailable
from factcheck.evidence.web.transfer import Deadline

TITLES_AT_ONCE = 50  # MediaWiki's limit
MAX_SECONDS = 120  # for each batch, with any wait that a busy server asks for
NOT_IN_TITLES = re.compile(r"[|\x00-\x1f]")  # these would split one title into several


def counterparts(titles: Sequence[str], language: str, api_url: str, contact: str) -> list[str]:
    """An empty title where there is none. Renamed pages are followed, but not those merged into another's section."""
    asked = "|".join(title for title in titles if title and not NOT_IN_TITLES.search(title))
    spelt, moved, linked = dict[str, str](), dict[str, str](), dict[str, str]()
    with closing(Api(api_url, contact, Deadline(MAX_SECONDS))) as api:
        try:
            # Without lllimit, the whole request gets ten links.
            for part in api.query(prop="langlinks", titles=asked, lllang=language, lllimit="max", redirects=1):
                spelt |= {step["from"]: step["to"] for step in part.get("normalized", ())}
                moved |= {step["from"]: step["to"] for step in part.get("redirects", ()) if not step.get("tofragment")}
                links = ((page, link) for page in part.get("pages", ()) for link in page.get("langlinks", ()))
                linked |= {page["title"]: link["title"] for page, link in links if link["lang"] == language}
        except (KeyError, TypeError, AttributeError) as error:
            raise WikipediaUnavailable("its answer was not MediaWiki's") from error
    return [linked.get(moved.get(name, name), "") for name in (spelt.get(title, title) for title in titles)]
