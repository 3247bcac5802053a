import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Site

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """As `make run` leaves it."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.run("setup")
        yield site.serve()


@pytest.fixture
def open_page():
    """Each is another person's browser. A script error or a breach of the content security policy fails the test."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        browser, faults = playwright.chromium.launch(executable_path=program, args=FLAGS), []

        def open_at(url):
            page = browser.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda note: "Content Security Policy" in note.text and faults.append(note.text))
            page.goto(url)
            return page

        yield open_at
        assert not faults


@pytest.fixture
def page(site, open_page):
    """Signed in as the first admin, in the first project."""
    page = open_page(f"{site.url}/p/newsroom/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(site.password)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Queue")).to_be_visible()
    return page
