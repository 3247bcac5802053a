"""Annotators use nothing but keys, and each labelling page is put through axe-core."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.people import answer, assert_accessible, invitation, join, new_project
from tests.support import jsonl, rows_of

pytestmark = pytest.mark.slow
FERRY = ["The ferry Marisol was built in Porto in 1962.", "The Marisol sank off Vigo in 1998.", "Nobody was hurt."]
PORTO = "Porto is the second city of Portugal."
GENERAL, WRONG, TYPO = (
    "The Marisol was built in Portugal.",
    "The Marisol was built in Lisbon.",
    "The Marisol is a fery.",
)
CONDITION, MENDED = "Porto is in Portugal.", "The Marisol is a ferry."


def start(page, root, key):
    """Open a task from the list, and wait until it has an item."""
    page.goto(f"{root}label/")
    answer(page, key)
    expect(page.locator("#answer")).to_be_visible()


def type_into(page, key, text, then="Escape"):
    page.keyboard.press(key)
    page.keyboard.type(text)
    page.keyboard.press(then)


def tick(page, text, column="1"):
    for _ in range(page.locator("[data-row]").count()):
        page.keyboard.press("j")
        if text in page.locator("[data-row]:focus").inner_text():
            return page.keyboard.press(column)
    pytest.fail(f"No row says {text}")


def claim(page):
    return page.locator("h1").inner_text()


def test_three_people_go_from_an_article_to_an_export(page, site, open_page):
    root = new_project(page, site, "Ferries")
    articles = [
        {"id": "ferry", "title": "Marisol", "date": "2024-05-01", "paragraphs": FERRY},
        {"id": "porto", "text": PORTO},
    ]
    site.run(
        "corpus",
        "add",
        "news",
        "/dev/stdin",
        "--unit=paragraph",
        "--dense=off",
        "--project=ferries",
        input=jsonl(articles),
    )
    page.goto(f"{root}campaign/")
    page.get_by_label("Deadline").fill(page.evaluate("new Date(Date.now() + 864e6).toISOString().slice(0, 16)"))
    answer(page, "Enter")
    page.get_by_label("Labels per claim").fill("1")
    answer(page, "Enter")
    assert_accessible(page)
    link = invitation(page, root, places=2)
    ines, omar = (join(open_page, link, name) for name in ("ines", "omar"))
    omar.emulate_media(color_scheme="dark")
    expect(ines.get_by_text("0 of 35")).to_be_visible()
    assert_accessible(ines)

    start(ines, root, "1")
    if claim(ines) != "Marisol":
        answer(ines, "s")
    assert_accessible(ines)
    answer(ines, "j", "y")
    start(ines, root, "2")
    assert_accessible(ines)
    type_into(ines, "w", "The Marisol was built in Porto.", then="End")
    answer(ines, "Control+Enter")
    start(ines, root, "3")
    for key, text in [("6", GENERAL), ("3", WRONG), ("1", TYPO)]:
        type_into(ines, key, text, then="End" if text == TYPO else "Escape")
    assert_accessible(ines)
    answer(ines, "Control+Enter")

    for _ in range(3):
        start(ines, root, "4")
        if claim(ines) == CONDITION:  # it is her own too, but she leaves it to Omar
            answer(ines, "s")
            start(ines, root, "4")
        tick(ines, FERRY[0])
        if claim(ines) == GENERAL:
            type_into(ines, "c", CONDITION)
        answer(ines, "y")  # a slip, for the claim about Lisbon
    expect(ines.locator(".quota")).to_have_text("3 of 7")

    for _ in range(4):
        start(omar, root, "5")
        if (text := claim(omar)) == TYPO:
            type_into(omar, "f", "Fery?", then="End")
            answer(omar, "Enter")
        elif text == CONDITION:
            type_into(omar, "/", "second city", then="Enter")
            expect(omar.locator("#found")).to_contain_text(PORTO)
            omar.keyboard.press("Escape")
            tick(omar, PORTO)
            answer(omar, "y")
        elif text == GENERAL:
            tick(omar, FERRY[0])
            type_into(omar, "c", CONDITION)
            answer(omar, "y")
        else:
            omar.keyboard.press("r")
            expect(omar.get_by_role("alert").last).to_contain_text("need evidence")
            expect(omar.get_by_label("In evidence set 2").first).to_be_hidden()
            tick(omar, FERRY[0])
            omar.keyboard.press("o")
            expect(omar.locator(".context")).to_contain_text(FERRY[2])
            tick(omar, FERRY[1], "2")
            assert_accessible(omar)
            answer(omar, "r")
    assert_accessible(omar)

    page.goto(f"{root}campaign/dashboard/")
    expect(page.locator("canvas[width]").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="1 in conflict").click()
    assert_accessible(page)
    answer(page, "j", "Enter")
    expect(page.get_by_role("region", name="Label by omar")).to_contain_text(FERRY[1])
    assert_accessible(page)
    answer(page, "2")
    page.get_by_role("link", name="Flagged").click()
    answer(page, "j", "Enter")
    expect(page.get_by_text("omar flagged it: Fery?")).to_be_visible()
    page.get_by_label("Wording").fill(MENDED)
    answer(page, "Escape", "r")
    start(omar, root, "5")
    assert claim(omar) == MENDED
    tick(omar, FERRY[0])
    answer(omar, "y")

    page.goto(f"{root}exports/")
    page.get_by_label("Add a dataset card").check()
    answer(page, "p")
    expect(page.get_by_text("4 rows")).to_be_visible()
    assert_accessible(page)
    with page.expect_download() as download:
        page.keyboard.press("x")
    with zipfile.ZipFile(download.value.path()) as archive:
        rows = {row["claim"]: (row["label"], row["evidence"]) for row in rows_of(archive.read("data.jsonl"))}
    assert rows == {
        GENERAL: ("SUPPORTS", [["ferry_0", "porto_0"]]),
        CONDITION: ("SUPPORTS", [["porto_0"]]),
        WRONG: ("REFUTES", [["ferry_0"], ["ferry_1"]]),
        MENDED: ("SUPPORTS", [["ferry_0"]]),
    }
