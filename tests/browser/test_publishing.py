import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import answer, assert_accessible, new_project

pytestmark = pytest.mark.slow
CLAIM = "The lighthouse was automated in 1975."
EVIDENCE = "The lighthouse was automated in 1988. Its last keeper left that autumn."


def test_from_review_to_a_public_page_that_imports_as_a_checked_claim(page, site, open_page, tmp_path):
    root = new_project(page, site, "Courier")
    page.goto(f"{root}claims/new/")
    page.get_by_label("Claim", exact=True).fill(CLAIM)
    page.get_by_label("Evidence", exact=True).first.fill(EVIDENCE)
    page.keyboard.press("Control+Enter")
    expect(page.locator("h1 ins")).to_have_text("1988")
    answer(page, "a")
    answer(page, "p")

    explanation = page.get_by_label("Explanation", exact=True)
    explanation.fill("The date is wrong.")
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    page.locator(".suggested sup a").first.click()
    expect(page.locator(":target")).to_contain_text("1988")
    page.keyboard.press("a")
    other_tab = open_page("about:blank")
    other_tab.context.add_cookies(page.context.cookies())
    other_tab.goto(page.url)
    other_tab.get_by_label("Headline").fill("From another tab")
    answer(other_tab, "Control+Enter")
    page.reload()
    explanation.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("has saved draft 1")
    assert explanation.input_value().startswith("The date is wrong.\n\n")
    page.get_by_label("False", exact=True).check()
    page.get_by_label("Cite [1]").check()
    page.get_by_label("Who said it").fill("The harbour master")
    answer(page, "Control+Enter")

    page.keyboard.press("p")
    stranger, address = other_tab, page.locator(".address").inner_text()
    stranger.context.clear_cookies()
    for unpublished in (address, page.url):
        stranger.goto(unpublished)
        assert "lighthouse" not in stranger.content()
    answer(page, "y")
    assert address in page.get_by_label("Notice").input_value()

    stranger.set_viewport_size({"width": 360, "height": 700})
    stranger.goto(address)
    expect(stranger.locator(".body").last).to_contain_text("1988")
    stranger.locator("sup a").first.click()
    expect(stranger.locator(":target")).to_contain_text("automated in 1988")
    assert stranger.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(stranger)
    (file := tmp_path / "review.json").write_text(stranger.locator("[type='application/ld+json']").text_content())
    assert json.loads(file.read_text())["claimReviewed"] == CLAIM

    page.goto(f"{root}factchecks/")
    page.get_by_label("File of fact-checks").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("1 added")).to_be_visible()
    page.goto(f"{root}claims/new/")
    page.get_by_label("Claim", exact=True).fill(CLAIM)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".precedents")).to_contain_text("Rated “False”")
    expect(page.locator(f".precedents a[href='{address}']")).to_be_visible()
