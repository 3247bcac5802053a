"""What browser tests of labelling share."""

from pathlib import Path

from playwright.sync_api import expect

from tests.support import PASSWORD

(AXE,) = Path(__file__).with_name("vendor").glob("axe-*.min.js")


def new_project(page, site, name):
    page.goto(f"{site.url}/projects/")
    page.get_by_label("name").fill(name)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/p/{name.lower()}/**")
    return f"{site.url}/p/{name.lower()}/"


def invitation(page, root, places):
    """One link for a class of annotators."""
    page.goto(f"{root}people/")
    page.locator("[name=invitee]").fill("The class")
    page.locator("form.card").get_by_label("Reviewer").uncheck()
    page.locator("form.card").get_by_label("Annotator").check()
    page.get_by_label("People who may join").fill(str(places))
    page.get_by_role("button", name="Make an invitation link").click()
    return page.locator("#secret").input_value()


def assert_accessible(page):
    """axe-core finds nothing serious, and no key has two meanings."""
    keys = page.evaluate("window.pageKeys ? [...pageKeys(), ...siteKeys()].map(([key]) => key) : []")
    assert len(keys) == len(set(keys))
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(AXE.read_text())
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']}).then(r => r.violations)")
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert not [(one["id"], node["html"], node["failureSummary"]) for one in serious for node in one["nodes"][:3]]


def join(open_page, link, username):
    page = open_page(link)
    page.get_by_label("Username").fill(username)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Label", exact=True)).to_be_visible()
    return page


def answer(page, *keys):
    """Press keys, the last of which sends a form, and wait for what comes next."""
    page.evaluate("document.querySelector('main').lastElementChild.dataset.old = 1")
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("[data-old]")).to_have_count(0)
    page.wait_for_load_state()
