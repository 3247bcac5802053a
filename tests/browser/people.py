"""What browser tests of labelling share."""

from playwright.sync_api import expect

from tests.support import PASSWORD


def new_project(page, site, name):
    page.goto(f"{site.url}/projects/")
    page.get_by_label("name").fill(name)
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/p/{name.lower()}/**")
    return f"{site.url}/p/{name.lower()}/"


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
