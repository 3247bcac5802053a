"""Web pages: the article, without menus, comments and the like."""

import warnings
from copy import deepcopy
from typing import Any

from lxml.html import Element

from factcheck.formats.limits import MAX_HTML_ELEMENTS
from factcheck.formats.problems import BadFile
from factcheck.formats.prose.piece import SUPERSCRIPTS, Prose

STATED_DATES = "//meta | //time | //script[@type='application/ld+json']"


def read_html(content: bytes) -> Prose:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for a downloader that is not used
        from trafilatura import bare_extraction, extract_metadata, load_html  # slow to import
        from trafilatura.settings import Document, Extractor
        from trafilatura.utils import decode_file
        from trafilatura.xml import xmltotxt

    markup = decode_file(content).removeprefix("\ufeff")
    tree = load_html(markup if "<html" in markup[:10_000].lower() else f"<html><body>{markup}</body></html>")
    if tree is not None and sum(1 for _ in tree.iter()) > MAX_HTML_ELEMENTS:
        raise BadFile(f"the page has more than the limit of {MAX_HTML_ELEMENTS:,} elements: save it as text")
    options = Extractor(output_format="python", comments=False)
    options.min_extracted_size = 1  # a short article is otherwise replaced by all the text of the page
    if tree is None or not isinstance(page := bare_extraction(_prepared(tree), options=options), Document):
        raise BadFile("the page holds no text. If scripts put its text there, copy the text from a browser")
    lines = (" ".join(line.strip("| ").split()) for line in xmltotxt(page.body, include_formatting=False).splitlines())
    date = _date(tree)
    about = extract_metadata(tree, extensive=False)
    paragraphs = [line for line in lines if line.strip("-| ")]
    return Prose.described(paragraphs, title=about.title, url=about.url, publisher=about.sitename, date=date)


def _prepared(tree: Any) -> Any:
    tree = deepcopy(tree)
    for element in tree.iter():  # a line break in the markup is only a space
        if element.text and element.tag not in ("pre", "script"):
            element.text = element.text.replace("\n", " ")
        element.tail = element.tail and element.tail.replace("\n", " ")
    for raised in tree.xpath("//sup/descendant-or-self::*[text()]"):
        raised.text = raised.text and raised.text.translate(SUPERSCRIPTS)
    # In a page with no article marked, such as an editor saves, only paragraphs would be kept: no lists or headings.
    if not tree.xpath("//article | //main"):
        for body in tree.xpath("//body[p or (count(div) = 1 and div/p)]")[:1]:
            body.tag = "article"
            body.addprevious(wrapper := Element("body"))
            wrapper.append(body)
    return tree


def _date(tree: Any) -> str | None:
    """Only a date that the page states as its own. Given the whole page, htmldate takes one that the text mentions."""
    from htmldate import find_date

    stated = Element("html")
    for element in map(deepcopy, tree.xpath(STATED_DATES)):
        element.tail = None
        stated.append(element)
    return find_date(stated, extensive_search=False, original_date=True)
