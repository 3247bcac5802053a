import io
import zipfile

import pytest
from playwright.sync_api import expect

from tests.processes import ROOT

pytestmark = pytest.mark.slow
DRAFT = (ROOT / "tests/articles/draft.txt").read_text()
SELECT = """words => {
    const node = [...document.querySelectorAll("[data-at]")].find(run => run.textContent.includes(words)).firstChild;
    const start = node.data.indexOf(words);
    getSelection().setBaseAndExtent(node, start, node, start + words.length);
}"""


def downloaded(page, key):
    with page.expect_download() as download:
        page.keyboard.press(key)
    return download.value.path().read_bytes()


def test_an_article_from_paste_to_corrected_download(page, site):
    text, panel, tally = page.locator("#text"), page.locator("#panel"), page.locator("#standing")
    assert len(DRAFT.split()) >= 600
    page.keyboard.press("A")
    page.get_by_label("Article, transcript or chatbot answer").fill(DRAFT)
    page.get_by_label("Source files").set_input_files(ROOT / "tests/articles/report.txt")
    page.get_by_role("button", name="Check it").click()
    expect(text.locator("ins")).to_have_text(["2021", "Leeds", "9,000"])
    expect(tally.locator("progress")).to_have_count(0)
    expect(tally).to_contain_text("3 to decide")
    expect(text.locator(".backed")).to_contain_text(["4.2 million", "Helen Marsh led", "rejected a plan"])
    assert downloaded(page, "d").decode() == DRAFT  # nothing has been accepted

    page.keyboard.press("s")
    expect(panel.locator(".claim del")).to_have_text("2019")
    expect(panel.locator("mark")).to_contain_text("2021")
    page.keyboard.press("D")
    expect(panel.get_by_role("button", name="Remove passage 1 ")).to_be_focused()
    page.keyboard.press("a")
    expect(panel.locator(".claim")).to_contain_text("Helen Marsh was born in")
    for key in ["r", "1", "Enter"]:
        page.keyboard.press(key)
    expect(tally).to_contain_text("1 wrong, left as written")
    page.keyboard.press("u")
    expect(tally).to_contain_text("2 to decide")
    page.keyboard.press("a")
    expect(panel.locator(".claim del")).to_have_text("12,000")
    page.keyboard.press("e")
    page.get_by_label("Your wording").fill("The bridge carries about 9,000 vehicles a day.")
    page.keyboard.press("Enter")
    expect(tally).to_contain_text("3 corrected")

    page.evaluate(SELECT, "🌉")
    page.get_by_role("button", name="Check the selected words").click()
    expect(panel).to_contain_text("Select some words")
    page.evaluate(SELECT, "The lamps are a lovely shade of blu")
    expect(page.locator("#check-selection")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_label("The claim, worded")).to_have_value("The lamps are a lovely shade of blue")
    expect(page.get_by_label("The claim, worded")).to_be_focused()
    page.keyboard.press("Enter")
    expect(panel.locator(".claim ins")).to_have_text("green")
    page.keyboard.press("a")
    expect(tally).to_contain_text("4 corrected")

    for key in [".", "Enter"]:  # the next sentence, with no mouse
        page.keyboard.press(key)
    expect(page.get_by_label("The claim, worded")).to_have_value("Thank you for reading, and mind how you go.")
    expect(page.get_by_label("The claim, worded")).to_be_focused()  # or Escape comes first, and "d" is typed into it
    page.keyboard.press("Escape")

    mended = DRAFT
    for wrong, right in [("2019", "2021"), ("Bristol", "Leeds"), ("12,000", "about 9,000"), ("blue", "green")]:
        mended = mended.replace(wrong, right)
    assert downloaded(page, "d").decode() == mended
    word = zipfile.ZipFile(io.BytesIO(downloaded(page, "w"))).read("word/document.xml").decode()
    assert (word.count("<w:ins "), word.count("<w:del ")) == (4, 4)

    page.keyboard.press("n")
    page.get_by_label("Claim", exact=True).fill("Alder Street's bridge was reopened in 2019.")
    page.get_by_label("Evidence", exact=True).first.fill("Alder Street's bridge was reopened in 2019.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".precedents")).to_contain_text("Corrected to: The Alder Street bridge reopened in 2021.")
    expect(page.locator(".review .badge").first).to_have_text("The source backs this")
