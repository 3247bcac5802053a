import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.processes import Site

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """As `make run` leaves it."""
    with Site(tmp_path_factory.mktemp("site")) as site:
        site.run("setup")
        yield site.serve()


@pytest.fixture
def page(site):
    """Signed in as the first admin. A script error or a breach of the content security policy fails the test."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program, args=FLAGS).new_page()
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(site.url)
        page.get_by_label("Username").fill("admin")
        page.get_by_label("Password").fill(site.password)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Queue")).to_be_visible()
        yield page
        assert not faults
