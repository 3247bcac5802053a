import pytest
from playwright.sync_api import expect

from factcheck.nlp.quality.examples import is_held_out
from tests.browser.people import answer, assert_accessible, invitation, join, new_project
from tests.processes import eventually
from tests.support import jsonl, rows_of

pytestmark = pytest.mark.slow
CLAIMS = [f"Pier {n} opened in 1911." for n in range(100, 200)]


def opinion(page):
    """The opposite of the default classifier's, so that there is something to learn."""
    return "b" if "1932" in page.locator("dd").nth(1).locator("mark").all_inner_texts() else "g"


def test_two_people_disagree_an_admin_settles_and_retrains_and_the_next_run_uses_it(page, site, open_page, tmp_path):
    root = new_project(page, site, "Piers")
    chosen = [claim for claim in CLAIMS if is_held_out(claim)][:6] + [c for c in CLAIMS if not is_held_out(c)][:12]
    file = tmp_path / "claims.jsonl"
    file.write_text(jsonl({"claim": claim, "evidence": claim.replace("1911", "1932")} for claim in chosen))
    page.goto(f"{root}uploads/")
    page.get_by_label("File of claims").set_input_files(file)
    page.get_by_role("button", name="Import and check").click()
    link = invitation(page, root, places=2)
    anna, ben = (join(open_page, link, name) for name in ("anna", "ben"))

    def exported(name="questions"):
        return rows_of(page.request.get(f"{root}{name}.jsonl").body())

    eventually(lambda: len({row["claim"] for row in exported()}) == len(chosen), seconds=300)
    answer(anna, "6")
    assert_accessible(anna)
    while anna.locator("dd").count():
        answer(anna, opinion(anna))
    answer(ben, "6")
    question, right = ben.locator("h1").inner_text(), opinion(ben)
    answer(ben, right)
    answer(ben, "u")
    expect(ben.locator("h1")).to_have_text(question)
    answer(ben, "3", "w", *"Why?", "Enter", "Escape", "g" if right == "b" else "b")

    page.goto(f"{root}label/questions/agreement/")
    page.get_by_role("link", name="1 in conflict").click()
    page.get_by_role("link", name=question).click()
    expect(page.get_by_role("region", name="Label by ben")).to_contain_text("Unanswerable Better: Why?")
    assert_accessible(page)
    answer(page, "1" if right == "g" else "2")
    expect(page.get_by_text("Nothing is in conflict")).to_be_visible()

    page.get_by_role("link", name="Models").click()
    page.get_by_role("link", name="Question classifier").click()
    answer(page, "r")
    expect(page.get_by_text("so it is now live")).to_be_visible()
    page.get_by_role("link", name="Version 1").click()
    expect(page.locator("canvas[width]")).to_be_visible()

    page.goto(f"{root}claims/new/")
    page.get_by_label("Claim", exact=True).fill("Pier 300 opened in 1911.")
    page.get_by_label("Evidence", exact=True).first.fill("Pier 300 opened in 1932.")
    page.keyboard.press("Control+Enter")
    page.get_by_text("1 poor question played no part").click()
    expect(page.locator(".dropped tbody tr")).to_contain_text("1932")
    answer(page, "a")
    page.goto(f"{root}evaluation/")
    expect(page.get_by_role("row", name="version 1")).to_contain_text("100.0%")
