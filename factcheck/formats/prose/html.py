"""Web pages: the article, without menus, comments and the like."""

import warnings

from factcheck.formats.problems import BadFile
from factcheck.formats.prose.piece import Prose


def read_html(content: bytes) -> Prose:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for a downloader that is not used
        import trafilatura  # slow to import
        from trafilatura.xml import xmltotxt

    page = trafilatura.bare_extraction(
        content,
        with_metadata=True,
        include_comments=False,
        # The extensive search takes any date that the text mentions.
        date_extraction_params={"extensive_search": False, "original_date": True},
    )
    if not isinstance(page, trafilatura.settings.Document):
        raise BadFile("the page holds no text. If scripts put its text there, copy the text from a browser")
    lines = (" ".join(line.split()) for line in xmltotxt(page.body, include_formatting=False).splitlines())
    return Prose.described(
        [line for line in lines if line], title=page.title, url=page.url, publisher=page.sitename, date=page.date
    )
